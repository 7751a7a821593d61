"""`matlint preview`."""

from __future__ import annotations

import io
import os
import shutil
from collections.abc import Sequence

from matls.check.checker import Checker
from matls.cli import console
from matls.cli.commands.options import checker_for, parser_for
from matls.cli.console import UsageError, shown_path
from matls.cli.paths import absolute, expanded
from matls.cli.selection import Selection
from matls.core.looks import CannotDraw, Flat, Look, is_approximate
from matls.features.looks import asset_to_preview
from matls.images.drawing import bitmaps
from matls.images.drawing.cards import card
from matls.images.drawing.cells import in_cells

_EPILOG = """A file with several materials shows its first. Exit status: 0 when it is drawn; 1 if it
cannot be; 2 for bad usage."""
_SIDE = 256
_MOST_ROWS = 32


def run(argv: Sequence[str]) -> int:
    parser = parser_for("preview", _EPILOG)
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("-o", "--output-file", metavar="OUT.png", help="write a PNG file instead")
    arguments = parser.parse_args(argv)
    checker, out = checker_for(arguments), arguments.output_file
    path, *more = expanded([arguments.file])
    if more:
        raise UsageError(f"{len(more) + 1} files match; `matlint report` shows several at once")
    if os.path.isdir(path):
        raise UsageError(f"{shown_path(path)} is a folder; `matlint report` shows a whole library")
    if out and not out.lower().endswith(".png"):
        raise UsageError("the output is a PNG file, so its name must end in .png")
    Selection(checker, [path])
    try:
        look = asset_to_preview(checker, path).look
        if out is None:
            columns, rows = shutil.get_terminal_size()
            console.write_cells(in_cells(look, columns, min(max(rows - 2, 1), _MOST_ROWS)))
        elif _is_in_use(checker, absolute(out)):
            raise UsageError(f"{shown_path(absolute(out))} is an image that the project uses")
        else:
            console.save(out, _png(look))
    except CannotDraw as reason:
        console.say(f"matlint: no picture of {shown_path(path)}. {reason}")
        return 1
    if is_approximate(look):
        console.say("The picture is approximate.")
    return 0


def _is_in_use(checker: Checker, path: str) -> bool:
    """A texture's own image has the name that one would give to its preview."""
    names = checker.names_of(path) if os.path.exists(path) else ()
    return any(namespace.used_by(file, name) for file, namespace, name in names)


def _png(look: Look) -> bytes:
    image = bitmaps.whole(look.bitmap) if isinstance(look, Flat) else card(look, _SIDE)
    encoded = io.BytesIO()
    image.save(encoded, "PNG", compress_level=3)
    return encoded.getvalue()
