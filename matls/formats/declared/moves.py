"""What a move does to a declaration, which no rename edits."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from matls.core.text import printable
from matls.formats.base import MoveFault
from matls.formats.declared.rulebook import Rulebook
from matls.workspace.file import File


def move_faults(file: File, moves: Mapping[str, str]) -> Iterator[MoveFault]:
    name = printable(file.name)
    for every in file.settings.declarations_in_reach:
        # A whole project may move.
        for each in (each for each in every if each.config not in moves):
            rulebook, table = file.workspace.memo(Rulebook, each), f"[schemas.{each.name}]"
            if file.path in (each.schema, *rulebook.schema.paths):
                text = f"{name} is part of the schema of {table}, and no rename edits its path."
                yield MoveFault(text, True)
            elif rulebook.unreadable or rulebook.validator.flaws:
                text = f"The references of {table} cannot be found until its schema is mended."
                yield MoveFault(text, True)
            elif every.listing(file.path) is each and not every.listing(moves[file.path]):
                yield MoveFault(f"{table} does not list the new path, so it is not checked.", False)
