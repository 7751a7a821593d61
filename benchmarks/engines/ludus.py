"""Ludus: scene sources, and bundles from 1 kB to 500 MB."""

from __future__ import annotations

import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.timing import Row, matlint, race
from benchmarks.workload import Document
from matls.formats.ludus.bundle.writer import pieces

Members = dict[str, Any]


def _material(name: str, chance: random.Random) -> Members:
    colour = [round(chance.random(), 3) for _ in range(3)]
    roughness = round(chance.uniform(0.1, 1), 2)
    varnish = {
        "version": 1,
        "parameters": [
            {"name": "coat", "constant": 0.04},
            {"name": "through", "one_minus": "coat"},
            {"name": "tint", "input": "base_color"},
            {"name": "under", "multiply": ["through", "tint"]},
        ],
        "lobes": [
            {"operation": "diffuse", "weight": "under"},
            {"operation": "cosine_power", "weight": "coat", "roughness": roughness, "power": 16},
        ],
    }
    gold = {"alpha": 0.1, "eta": [0.14, 0.37, 1.44], "k": [3.98, 2.39, 1.6]}
    models: list[tuple[str, Members]] = [
        ("diffuse", {}),
        ("diffuse", {"emission": {"radiance": [12, 11, 9]}}),
        ("metallic_roughness", {"metallic": 1, "roughness": roughness}),
        ("mix", {"weight": 0.5, "conductor": gold}),
        ("program", {"program": varnish}),
    ]
    model, own = chance.choice(models)
    return {"name": name, "model": model, "base_color": colour, **own}


def _grid(side: int, height: int) -> Members:
    corners = (row * side + column for row in range(side - 1) for column in range(side - 1))
    return {
        "positions": [[x, height, z] for z in range(side) for x in range(side)],
        "polygons": [[at, at + side, at + side + 1, at + 1] for at in corners],
    }


def _write_scene(path: Path, materials: list[Members], meshes: list[Members]) -> None:
    objects = [
        {"name": f"Object {index}", "material": materials[index % len(materials)]["name"], **mesh}
        for index, mesh in enumerate(meshes)
    ]
    lists = (",\n    ".join(map(json.dumps, each)) for each in (materials, objects))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        '{{\n  "format": "ludus.scene",\n  "version": 1,\n  "name": "Generated",\n'
        '  "materials": [\n    {}\n  ],\n  "objects": [\n    {}\n  ]\n}}\n'.format(*lists)
    )


def _write_room(path: Path, scale: int, chance: random.Random) -> None:
    """Past the engine's limits on materials and objects, the meshes grow instead."""
    materials = [_material(f"Surface {index}", chance) for index in range(min(5 * scale, 256))]
    count = min(8 * scale, 4096)
    side = round(2 * (8 * scale / count) ** 0.5)
    _write_scene(path, materials, [_grid(side, height) for height in range(count)])


def _write_bundle(path: Path, **parts: Any) -> None:
    with path.open("wb") as file:
        file.writelines(pieces(**parts))


def _cooked_materials(count: int, chance: random.Random) -> list[Members]:
    return [
        {"Name": b"Surface %d" % index, "Model": chance.choice([0, 0, 1, 2, 4, 9])}
        for index in range(count)
    ]


def write_project(root: Path, count: int, seed: int) -> None:
    chance = random.Random(seed)
    for index in range(count):
        folder = root / "scenes" / f"level_{index // 100}"
        if index % 4 == 3:
            materials = _cooked_materials(chance.randint(2, 8), chance)
            _write_bundle(folder / f"room_{index}.luscn", materials=materials, objects=[{}] * 8)
        else:
            _write_room(folder / f"room_{index}.luscene.json", 1, chance)


def write_document(root: Path, scale: int, seed: int) -> Document:
    path = root / "room.luscene.json"
    _write_room(path, scale, random.Random(seed))
    return Document(
        path,
        right='"version": 1,\n',
        wrong='"version": 2,\n',
        complete_after='"model": "',
        hover_after='"base_',
        name_after='"material": "Sur',
    )


def comparisons(scratch: Path, seed: int) -> Iterator[Row]:
    chance = random.Random(seed)
    _write_bundle(scratch / "small.luscn", materials=[{}] * 2, objects=[{}] * 3)
    _write_bundle(
        scratch / "large.luscn",
        textures=[{"Width": 2048, "Height": 2048}] * 21,
        materials=_cooked_materials(64, chance),
        meshes=[{"VertexCount": 32_100, "IndexCount": 192_000}] * 64,
        objects=[{"Mesh": index % 64, "Material": index % 64} for index in range(512)],
    )
    size = (scratch / "large.luscn").stat().st_size / 1e6
    small, large = race([matlint("small.luscn"), matlint("large.luscn")], scratch)
    (scratch / "large.luscn").unlink()
    ratio = large.ms / small.ms
    figure = f"{large.ms:,.0f} ms; a 1 kB bundle {small.ms:,.0f} ms; **{ratio:.2f}x**"
    yield Row(f"Check a {size:.0f} MB bundle", figure, "under 2x", ratio < 2)
    yield Row("Its peak memory", f"{large.peak_mb:.0f} MB", "under 60 MB", large.peak_mb < 60)

    # Last, since a command's peak memory counts that of the process that started it.
    names = [f"points_{count}.luscene.json" for count in (100_000, 1_000_000)]
    for name, count in zip(names, (100_000, 1_000_000), strict=True):
        points = [[at % 100, at // 100 % 100, at % 7] for at in range(count)]
        triangles = [[at, at + 1, at + 100] for at in range(0, count - 100, 20)]
        mesh = {"positions": points, "polygons": triangles}
        _write_scene(scratch / name, [_material("Rock", chance)], [mesh])
    tenth, whole = race([matlint(name) for name in names], scratch, rounds=3)
    figure = f"{whole.ms:,.0f} ms; a tenth of it {tenth.ms:,.0f} ms"
    yield Row("Check a scene source of a million positions", figure)
