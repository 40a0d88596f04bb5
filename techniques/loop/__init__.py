"""A single closed loop."""
