"""Prints the figures that docs/performance.md gives, and the rest, each beside its target."""

from __future__ import annotations

import argparse
import compileall
import importlib
import os
import random
import sysconfig
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

import matls
from benchmarks import (
    adopting,
    declared,
    editing,
    growth,
    limits,
    painter,
    previewing,
    scaling,
    server,
    soak,
)
from benchmarks.timing import Row
from matls.formats import TABLE


def _engine_rows(id: str, scratch: Path, seed: int) -> Iterator[Row]:
    engine = importlib.import_module(f"benchmarks.engines.{id}")
    for part in ("compared", "grown"):
        (scratch / part).mkdir()
    return chain(
        engine.comparisons(scratch / "compared", seed), growth.rows(engine, scratch / "grown", seed)
    )


SECTIONS: dict[str, Callable[[Path, int], Iterator[Row]]] = {
    **{row.id: partial(_engine_rows, row.id) for row in TABLE},
    "adopting": adopting.rows,
    "declared": declared.rows,
    "configuration": editing.config_rows,
    "painter": painter.rows,
    "scaling": scaling.rows,
    "previewing": previewing.rows,
    "server": server.rows,
    "limits": limits.rows,
    "soak": soak.rows,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"of {', '.join(SECTIONS)} (default: all)")
    parser.add_argument(
        "--seed", type=int, default=random.randrange(10_000), help="(default: fresh)"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - SECTIONS.keys():
        parser.error(f"no section {unknown.pop()}")
    # As an installer does, for us and for the peers alike.
    for folder in (Path(matls.__file__).parent, sysconfig.get_path("purelib")):
        compileall.compile_dir(folder, quiet=2)
    print(f"Seed {arguments.seed}.")
    for name in arguments.sections or SECTIONS:
        print(f"\n### {name}\n\n| Work | Measured | Target |\n|---|---|---|")
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["MATLINT_CACHE_DIR"] = os.path.join(scratch, ".cache")
            for row in SECTIONS[name](Path(scratch).resolve(), arguments.seed):
                report = {True: ": met", False: ": **missed**", None: ""}[row.met]
                print(f"| {row.work} | {row.figure} | {row.target}{report} |", flush=True)


main()
