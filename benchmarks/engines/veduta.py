"""Veduta projects, and the command beside the generic validators."""

from __future__ import annotations

import json
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import peers
from benchmarks.timing import Command, Row, faster, matlint, program, race
from benchmarks.workload import Document

_WORDS = ["oak", "slate", "brass", "linen", "clay", "fern", "tar", "chalk", "reed", "flint", "moss"]
_PER_FOLDER = 40
# Real projects are never quite clean, and a finding costs more than a clean file does.
_FAULTY_SHARE = 0.02
_FAULTS: list[dict[str, object]] = [
    {"alpha": "see-through"},
    {"albedo": "#abc"},
    {"shininess": 12},
    {"unlit": "yes"},
    {"alpha": "blend", "cutoff": 0.3},
    {"alpha": "cutout", "cutoff": 128},
    {"texture": "Old Bricks.png"},
    {"veduta": "material/2"},
]


def _name(rng: random.Random, number: int) -> str:
    return "_".join([*rng.sample(_WORDS, 2), str(number)])


def _colour(rng: random.Random) -> str:
    return "#" + rng.randbytes(3).hex()


def _write(path: Path, value: object) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    members = value.items() if isinstance(value, dict) else ()
    lines = [
        f"  {json.dumps(key)}: {json.dumps(each)}".replace("}, {", "},\n    {")
        for key, each in members
    ]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    return path


def _texture(rng: random.Random) -> dict[str, object]:
    details: list[dict[str, object]] = [
        {"type": "noise", "color": _colour(rng), "scale": 16, "octaves": 3},
        {"type": "rect", "xy": [2, 2], "size": [12, 12], "color": _colour(rng)},
        {"type": "stripes", "width": 8, "colors": [_colour(rng), _colour(rng)]},
    ]
    layers = [each | {"opacity": 0.4} for each in rng.sample(details, rng.randint(1, 2))]
    base = {"type": "solid", "color": _colour(rng)}
    return {"veduta": "texture/1", "size": [64, 64], "tiling": True, "layers": [base, *layers]}


def _material(rng: random.Random, texture: str | None) -> dict[str, object]:
    options: list[tuple[float, dict[str, object]]] = [
        (0.65, {"albedo": _colour(rng)}),
        (1 if texture else 0, {"texture": texture}),
        (0.2, {"unlit": True}),
        (
            0.45,
            rng.choice([{"alpha": "blend"}, {"alpha": "cutout", "cutoff": rng.randint(2, 8) / 10}]),
        ),
        (0.25, {"cull": "none"}),
        (0.3, {"filter": "nearest"}),
        (0.1 if texture else 0, {"grid": [4, 2]}),
    ]
    chosen = {
        key: each
        for share, option in options
        if rng.random() < share
        for key, each in option.items()
    }
    return {"veduta": "material/1"} | chosen


def write_project(root: Path, count: int, seed: int, faulty_share: float = 0) -> None:
    """`count` materials, and half as many textures."""
    rng = random.Random(seed)
    _write(root / "veduta.json", {"veduta": "project/1", "name": "game", "engine": "v2.0.0"})
    textures = [_name(rng, number) for number in range((count + 1) // 2)]
    for number, name in enumerate(textures):
        _write(root / f"assets/textures/pack{number // _PER_FOLDER}/{name}.vtex", _texture(rng))
    faulty = set(rng.sample(range(count), int(count * faulty_share)))
    for number in range(count):
        texture = (
            textures[number] if number < len(textures) else rng.choice([None, rng.choice(textures)])
        )
        material = _material(rng, texture) | (rng.choice(_FAULTS) if number in faulty else {})
        _write(
            root / f"assets/materials/pack{number // _PER_FOLDER}/{_name(rng, number)}.vmat",
            material,
        )


def write_material(root: Path) -> Document:
    """A material to edit, in a project that has been written."""
    texture = min(root.rglob("*.vtex")).stem
    members = {"veduta": "material/1", "albedo": "#c0a080", "texture": texture, "alpha": "blend"}
    path = _write(root / "assets/materials/edited.vmat", members)
    return Document(path, '"blend"', '"clear"', '"alpha": "', '"al', '"texture": "')


def write_document(root: Path, scale: int, seed: int) -> Document:
    """A material cannot grow, so this is a scene."""
    rng = random.Random(seed)
    write_project(root, 20, seed)
    materials = sorted(path.stem for path in root.rglob("*.vmat"))
    entities = [
        {"name": f"prop{number}", "material": rng.choice(materials), "position": [number, 0, 2.5]}
        for number in range(30 * scale)
    ]
    path = _write(root / "assets/scenes/main.vscene", {"veduta": "scene/1", "entities": entities})
    return Document(path, '"scene/1"', '"scene/2"', '"material": "', '"mat', '"material": "')


def _native(schema: Path) -> Command:
    return Command(
        [peers.sourcemeta(), "validate", schema, "assets", "-e", ".vmat", "--continue"], 2
    )


def _near_the_top(schema: Path, seed: int) -> Iterator[Row]:
    """The peer's best case: its time grows with the depth of the project's folder."""
    with tempfile.TemporaryDirectory() as folder:
        write_project(Path(folder), 10_000, seed, _FAULTY_SHARE)
        commands = [
            matlint("assets/materials", status=1),
            matlint("assets", status=1),
            _native(schema),
        ]
        materials, everything, native = race(commands, Path(folder), rounds=11)
    yield faster("10,000 `.vmat`, project 2 folders deep", materials.ms, native.ms, "Sourcemeta", 2)
    yield faster("The same, and 5,000 `.vtex`", everything.ms, native.ms, "Sourcemeta", 1.5)


def comparisons(scratch: Path, seed: int) -> Iterator[Row]:
    root, schema = scratch / "project", peers.write_schema(scratch)
    write_project(root, 10_000, seed, _FAULTY_SHARE)
    files = sorted(path.relative_to(root) for path in root.rglob("*.vmat"))
    generic = [
        program("check-jsonschema"),
        "--schemafile",
        str(schema),
        "--default-filetype",
        "json",
    ]
    materials, everything, native, slow = race(
        [
            matlint("assets/materials", status=1),
            matlint("assets", status=1),
            _native(schema),
            Command([*generic, *files], 1),
        ],
        root,
        rounds=11,
    )
    yield faster("10,000 `.vmat`, project 4 folders deep", materials.ms, native.ms, "Sourcemeta", 2)
    yield faster("The same, and 5,000 `.vtex`", everything.ms, native.ms, "Sourcemeta", 1.5)
    yield faster("10,000 `.vmat`", materials.ms, slow.ms, "check-jsonschema", 4)
    yield from _near_the_top(schema, seed)
    for count, status in ((1, 0), (100, 1)):
        root = scratch / f"small{count}"
        write_project(root, count, seed, _FAULTY_SHARE)
        files = sorted(root.rglob("*.vmat"))
        ours, theirs = race(
            [matlint(*files, status=status), Command([*generic, *files], status)], root, 15
        )
        yield faster(f"{count} `.vmat`, named", ours.ms, theirs.ms, "check-jsonschema", 4)
