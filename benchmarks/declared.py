"""Veduta's materials as a team's own format, beside the generic validators on the same schema."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from benchmarks import peers
from benchmarks.engines.veduta import write_project
from benchmarks.timing import Command, Row, faster, matlint, program, race

_CONFIG = '[schemas.own]\nfiles = ["*.vmat"]\nschema = "vmat.schema.json"\n'
_REFERENCES = 'references = { texture = "assets/**/{}.vtex" }\n'
_FAULTY_SHARE = 0.02


def rows(scratch: Path, seed: int) -> Iterator[Row]:
    root = scratch / "project"
    write_project(root, 10_000, seed, _FAULTY_SHARE)
    # Without it the engine reads nothing here, and only the listed files count.
    (root / "veduta.json").unlink()
    schema = peers.write_schema(root)
    (root / "matlint.toml").write_text(_CONFIG)
    (root / "references.toml").write_text(_CONFIG + _REFERENCES)
    files = sorted(path.relative_to(root) for path in root.rglob("*.vmat"))
    native = [peers.sourcemeta(), "validate", str(schema), "assets", "-e", ".vmat", "--continue"]
    generic = [program("check-jsonschema"), "--schemafile", str(schema), "--default-filetype"]
    ours, linked, sourcemeta, slow = race(
        [
            matlint("assets/materials", status=1),
            matlint("--config", "references.toml", "assets/materials", status=1),
            Command(native, 2),
            Command([*generic, "json", *files], 1),
        ],
        root,
    )
    yield faster("10,000 files of an own format", ours.ms, sourcemeta.ms, "Sourcemeta", 1.5)
    yield faster("10,000 files of an own format", ours.ms, slow.ms, "check-jsonschema", 5)
    yield faster("The same, with references checked", linked.ms, sourcemeta.ms, "Sourcemeta")
