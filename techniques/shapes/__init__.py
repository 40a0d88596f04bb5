"""What circles, squares and diamonds count."""
