"""Rules that hold a quantity to a number: counts, sums and sight. The number can be ciphered, or a lie."""
