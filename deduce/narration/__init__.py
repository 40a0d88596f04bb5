"""A trace told in words and pictures."""
