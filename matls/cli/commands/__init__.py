"""One module for each command, with a `run(argv)` that returns the exit status."""
