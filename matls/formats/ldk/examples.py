"""Short ways to write the tiny projects that illustrate LDK's rules."""

from __future__ import annotations

from matls.core.findings import Example, Sample


def _png() -> bytes:
    from matls.images import png

    return png.sample()


def _indented(lines: tuple[str, ...], spaces: int) -> str:
    return "".join(f"{' ' * spaces}{line}\n" for line in lines)


IMAGE: Example = {"runtree/assets/hero.png": Sample("an image", _png)}
ALBEDO = 'material_texture: "assets/hero.png"'
USES_ATLAS = 'material_texture_0_atlas: "assets/hero.atlas"'


def material(type: int, *lines: str) -> Example:
    text = f"material:\n  material_type: {type}\n{_indented(lines, 2)}"
    return {"runtree/assets/hero.material": text}


def textured(*lines: str) -> Example:
    return {**material(2, *lines), **IMAGE}


def atlas(*ids: int, next_id: int = 3, pivot: str = "0.5, 0.5") -> Example:
    text = f'texture_atlas:\n  version: 1\n  texture: "assets/hero.png"\n  next_id: {next_id}\n'
    text += "  regions:\n"
    for index, id in enumerate(ids):
        members = (f'name: "walk_{index}"', f"rect: {8 * index}, 0, 8, 16", f"pivot: {pivot}")
        text += f"    - id: {id}\n{_indented(members, 6)}"
    return {"runtree/assets/hero.atlas": text, **IMAGE}


def with_atlas(*lines: str, pivot: str = "0.5, 0.5") -> Example:
    return {**material(2, USES_ATLAS, *lines), **atlas(1, pivot=pivot)}


def scene(*lines: str) -> Example:
    text = (
        "scene:\n  entities:\n    - entity: 0\n      components:\n"
        "        - type: 4294967292\n          fields:\n"
    )
    return {"runtree/level.scene": text + _indented(lines, 12)}
