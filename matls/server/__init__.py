"""`matls`, the language server. Only this package knows the protocol."""

from __future__ import annotations

import gc
import os
import sys

from matls import __version__

_USAGE = """\
usage: matls [--stdio] [--version] [--grammars]

The language server for material files. Editors start it and speak to it on standard input and
output. To check files from a terminal, use matlint.

--grammars prints the library that holds the tree-sitter parsers, for editors to load."""


def run() -> None:
    # Clients add `--clientProcessId`; the end of the input already says that the client has gone.
    options = {each.partition("=")[0] for each in sys.argv[1:] if not each.isdigit()}
    if options == {"--version"}:
        print(f"matls {__version__}")
        return
    if options == {"--grammars"}:
        from matls import _grammars

        print(_grammars.__file__)
        return
    if options - {"--stdio", "--clientProcessId"}:
        wants_help = options <= {"-h", "--help"}
        print(_USAGE, file=sys.stdout if wants_help else sys.stderr)
        sys.exit(0 if wants_help else 2)
    # Loading the protocol's types makes a great many objects that never die.
    gc.disable()
    from matls.server.app import create_server
    from matls.server.loop import serve

    server = create_server()
    gc.freeze()
    gc.set_threshold(10_000, 10, 1000)
    gc.enable()
    status = serve(server)
    # Threads may be blocked on the input or deep in an image; nothing of theirs needs saving.
    os._exit(status)
