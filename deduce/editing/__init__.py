"""Turning a trace into the shortest honest argument."""
