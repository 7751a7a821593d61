"""LDK's workloads: materials as its editor writes them, with their images and atlases."""

from __future__ import annotations

import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import Row, matlint, race
from benchmarks.workload import Document
from matls.images import png

_PER_FOLDER = 250
_REGIONS = 12
_TARGET = 3
_SAMPLING = ("filter", "mip_filter", "wrap_u", "wrap_v")


def _write(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def _indented(lines: list[str], spaces: int) -> str:
    return "".join(f"{' ' * spaces}{line}\n" for line in lines)


def _real(chance: random.Random, usual: int, most: float) -> str:
    """Most sliders are left alone; one that was moved has nine digits."""
    return str(usual) if chance.random() < 0.6 else f"{chance.uniform(0, most):.9g}"


def _write_shared(root: Path, images: int) -> list[str]:
    """The project file, an atlas and some images, whose asset paths it returns."""
    _write(root / "game.ldk", "[.project]\nproject_name=game\nproject_run_root=runtree\n")
    names = [f"assets/textures/set{n // _PER_FOLDER}/image{n}.png" for n in range(images)]
    image = png.sample(4)
    for name in names:
        _write(root / "runtree" / name, image)
    atlas = f'texture_atlas:\n  version: 1\n  texture: "{names[0]}"\n  next_id: {_REGIONS + 1}\n'
    atlas += "  regions:\n"
    for id in range(1, _REGIONS + 1):
        members = [f'name: "frame_{id}"', f"rect: {32 * id}, 0, 32, 32", "pivot: 0.5, 0.5"]
        atlas += f"    - id: {id}\n{_indented(members, 6)}"
    _write(root / "runtree/assets/sprites.atlas", atlas)
    return names


def _material(chance: random.Random, images: list[str]) -> list[str]:
    """From 5 keys for a plain colour to 33 for three slots with their own sampling."""
    is_textured = chance.random() < 0.8
    colour = chance.choice([0xFFFFFFFF, chance.getrandbits(24) << 8 | 0xFF])
    lines = [
        f"material_type: {2 if is_textured else 4}",
        f"material_color: {colour:#x}",
        f"material_specular: {_real(chance, 0, 1)}",
        f"material_shininess: {_real(chance, 32, 256)}",
        f"material_emission: {_real(chance, 0, 1)}",
    ]
    if not is_textured:
        return lines
    slots = chance.choice([0, 0, 1, 2, 3])
    if slots == 1 and chance.random() < 0.4:
        lines += [
            'material_texture_0_atlas: "assets/sprites.atlas"',
            f'material_texture_0_region: "{chance.randint(1, _REGIONS):#018x}"',
            "material_alpha_mode: 1",
            "material_alpha_cutoff: 0.5",
        ]
    else:
        keys = ("material_texture", "material_normal_map", "material_specular_map")
        lines += [f'{key}: "{chance.choice(images)}"' for key in keys[: max(slots, 1)]]
    lines += [f"material_texture_slots: {2**slots - 1}"] if slots else []
    for slot in range(slots):
        prefix, scale = f"material_texture_{slot}", _real(chance, 1, 8)
        lines += [f"{prefix}_{name}: {chance.randint(0, 1)}" for name in _SAMPLING]
        lines += [f"{prefix}_uv_scale_{axis}: {scale}" for axis in "xy"]
        lines += [f"{prefix}_uv_offset_{axis}: 0" for axis in "xy"]
    return lines


def write_project(root: Path, count: int, seed: int) -> None:
    chance = random.Random(seed)
    images = _write_shared(root, max(count // 10, 1))
    for n in range(count - 1):
        path = root / f"runtree/assets/materials/set{n // _PER_FOLDER}/surface{n}.material"
        _write(path, "material:\n" + _indented(_material(chance, images), 2))


def write_document(root: Path, scale: int, seed: int) -> Document:
    """A scene, since a material cannot grow."""
    chance = random.Random(seed)
    images = _write_shared(root, 20)
    text = "scene:\n  version: 1\n  entities:\n"
    for entity in range(4 * scale):
        first = ["material_type: 1", f'material_texture: "{images[0]}"']
        position = ", ".join(f"{chance.uniform(-50, 50):.8f}" for _ in "xyz")
        text += (
            f'    - entity: {entity}\n      parent: -1\n      name: "prop_{entity}"\n'
            "      components:\n        - type: 4294967294\n          fields:\n"
            f"            local_position: {position}\n"
            "        - type: 4294967292\n          fields:\n"
            '            source_asset: "assets/prop.mesh"\n            materials:\n'
            "              - slot: 0\n"
        ) + _indented(_material(chance, images) if entity else first, 16)
    path = root / "runtree/level.scene"
    _write(path, text)
    return Document(
        path,
        right="material_type: 1",
        wrong="material_type: 9",
        complete_after="material_type: ",
        hover_after="material_ty",
        name_after='material_texture: "assets',
        new_name="assets/textures/renamed.png",
    )


def _write_vmats(root: Path, count: int, seed: int) -> None:
    chance = random.Random(seed)
    _write(root / "veduta.json", '{"veduta": "project/1", "name": "game", "engine": "v2.0.0"}\n')
    for n in range(count):
        members = ['"veduta": "material/1"', f'"albedo": "#{chance.getrandbits(24):06x}"']
        members += chance.choice([[], ['"unlit": true'], ['"alpha": "cutout"', '"cutoff": 0.4']])
        path = root / f"assets/materials/set{n // _PER_FOLDER}/surface{n}.vmat"
        _write(path, "{\n  " + ",\n  ".join(members) + "\n}\n")


def comparisons(scratch: Path, seed: int) -> Iterator[Row]:
    count = 10_000
    write_project(scratch / "ldk", count, seed)
    _write_vmats(scratch / "vmat", count, seed)
    ldk, vmat = race([matlint("ldk"), matlint("vmat")], scratch)
    ratio = ldk.ms / vmat.ms
    figure = f"{ldk.ms:,.0f} ms; as many `.vmat` files {vmat.ms:,.0f} ms; **{ratio:.2f}x** the time"
    yield Row(f"{count:,} LDK materials", figure, f"at most {_TARGET}x", ratio <= _TARGET)
