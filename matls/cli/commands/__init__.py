"""One module for each command, with a `run(argv)` that returns the exit status."""

COMMANDS = {
    "check": "check files (the default)",
    "format": "lay out JSON and TML files",
    "rename": "move a file or folder, and rewrite its references",
}
