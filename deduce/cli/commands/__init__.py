"""One module for each command. Each imports the engine inside `command`, so that `--help` stays quick."""
