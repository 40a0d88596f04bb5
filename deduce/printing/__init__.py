"""Booklets, handouts and pictures on paper. PDF and PNG need the extra `print`."""
