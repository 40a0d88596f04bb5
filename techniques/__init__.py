"""One file for each technique, in a folder for each family of rules. Adding the file is all it takes."""
