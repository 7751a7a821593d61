"""`matlint`, the command."""

from __future__ import annotations

import gc
import sys


def run() -> None:
    # A run makes many small objects and next to no cycles.
    gc.set_threshold(200_000)
    try:
        from matls.cli.main import main

        status = main(sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    gc.freeze()  # Spares the collections at exit.
    sys.exit(status)
