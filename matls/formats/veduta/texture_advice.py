"""What the engine accepts in a texture but its `inspect` command or manual advises against."""

from __future__ import annotations

from collections.abc import Iterator

from matls.core.findings import (
    INFO,
    WARNING,
    Finding,
    Fix,
    Related,
    Remove,
    Rule,
    Severity,
    key_at,
    value_at,
)
from matls.formats.base.checks import checks
from matls.formats.veduta import assets, painting, project
from matls.formats.veduta.examples import CHECKER, textured, vtex
from matls.formats.veduta.namespaces import TEXTURES, is_pair
from matls.formats.veduta.project import project_of
from matls.syntax.values import Value, is_number
from matls.workspace.file import File

_SOLID = '{"type": "solid", "color": "#604020"}'
_DISC = '{"type": "circle", "center": [8, 8], "radius": 6, "color": "#f0c030"}'

NOT_POWER_OF_TWO = Rule(
    "not-power-of-two",
    WARNING,
    """A side of a tiling or mipmapped texture is not a power of two, which `veduta inspect` warns
    of. For other textures, and for sheets of `frames`, this is only advice.""",
    bad=vtex(size="48, 32"),
    good=vtex(size="64, 32"),
    format="veduta",
)


@checks(NOT_POWER_OF_TWO, when="size")
def _not_power_of_two(texture: Value, file: File) -> Iterator[Finding]:
    if not is_pair(texture["size"]):
        return
    (width, height), frames = texture["size"], texture.get("frames")
    if type(frames) is list:
        width *= len(frames)
    if width & (width - 1) or height & (height - 1):
        mipmaps = texture.get("mipmaps")
        mipmapped = texture.get("grid") is None if mipmaps is None else mipmaps is True
        matters = frames is None and (texture.get("tiling") is True or mipmapped)
        message = f"{width} x {height} px is not a power of two on each side"
        if matters:
            message += ", which tiling and mipmaps need to look right"
        severity: Severity = WARNING if matters else INFO
        if file.settings.severity(NOT_POWER_OF_TWO.code, severity):
            yield Finding(NOT_POWER_OF_TWO, value_at("size"), message, severity=severity)


LAYER_NO_EFFECT = Rule(
    "layer-no-effect",
    WARNING,
    "A layer cannot be seen: it is fully transparent, or a later layer covers the whole canvas.",
    bad=vtex(layers=f"{CHECKER},\n  {_SOLID}"),
    good=vtex(layers=f"{_SOLID},\n  {_DISC}"),
    format="veduta",
)


@checks(LAYER_NO_EFFECT, when="layers")
def _layer_no_effect(texture: Value, file: File) -> Iterator[Finding]:
    layers, cover = texture["layers"], None
    for index in range(len(layers) - 1, -1, -1) if type(layers) is list else ():
        layer = layers[index]
        if type(layer) is not dict:
            continue
        if cover is not None:
            related = Related("this layer covers the canvas", value_at("layers", cover))
            yield _no_effect(layers, index, f"layers[{cover}] covers it", related)
        elif reason := painting.why_invisible(layer):
            yield _no_effect(layers, index, reason)
        elif index and painting.covers(layer):
            cover = index


def _no_effect(layers: list[Value], index: int, reason: str, *related: Related) -> Finding:
    fixes = [Fix("Remove the layer", Remove())] if len(layers) > 1 else []
    message = f"this layer has no effect: {reason}"
    return Finding(
        LAYER_NO_EFFECT, value_at("layers", index), message, related=related, fixes=fixes
    )


ALPHA_UNUSED = Rule(
    "alpha-unused",
    WARNING,
    """Part of the texture is transparent, but every material that wears it is opaque, so that part
    is drawn solid. Only cases that are certain without painting the texture are found.""",
    bad=textured(layers=_DISC),
    good=textured('"alpha": "cutout"', layers=_DISC),
    format="veduta",
)


def _own_name(file: File) -> str | None:
    """The name by which other files reach this texture, if they can."""
    name = file.name.removesuffix(project.TEXTURE.suffix)
    target = TEXTURES.find(file, name)
    return name if target and target.path == file.path else None


@checks(ALPHA_UNUSED, when="layers")
def _alpha_unused(texture: Value, file: File) -> Iterator[Finding]:
    if not painting.has_transparency(texture):
        return
    name = _own_name(file)
    users = TEXTURES.users(file, name) if name else None
    paths = [path for path in users or () if path.endswith(project.MATERIAL.suffix)]
    materials = (assets.load_path(file, project.MATERIAL, path) for path in paths)
    if paths and all(each and each.get("alpha") in (None, "opaque") for each in materials):
        yield Finding(
            ALPHA_UNUSED,
            key_at("layers"),
            "part of this texture is transparent, but every material that uses it is opaque;"
            ' set their alpha to "cutout" or "blend"',
            related=[Related("this material is opaque", path=path) for path in paths[:5]],
        )


LOW_CONTRAST = Rule(
    "low-contrast",
    INFO,
    "Every layer is `solid`, so the texture is one flat colour, which `albedo` gives without one.",
    bad=vtex(layers=_SOLID),
    good=vtex(),
    format="veduta",
)


@checks(LOW_CONTRAST, when="layers")
def _low_contrast(texture: Value, file: File) -> Iterator[Finding]:
    types = {layer.get("type") for layer in painting.layers_of(texture)}
    if types == {"solid"} and not texture.get("frames"):
        yield Finding(LOW_CONTRAST, key_at("layers"), "the texture is one flat colour")


TILING_SEAM = Rule(
    "tiling-seam",
    INFO,
    """A layer of a tiling texture does not meet itself at the border: a gradient, an odd number of
    chequer cells, or upright or level stripes whose pattern does not divide the side.""",
    bad=vtex('"tiling": true', CHECKER.replace("2,", "3,")),
    good=vtex('"tiling": true'),
    format="veduta",
)


@checks(TILING_SEAM, when="tiling")
def _tiling_seam(texture: Value, file: File) -> Iterator[Finding]:
    if texture["tiling"] is True and is_pair(texture.get("size")):
        for index, layer in enumerate(painting.layers_of(texture)):
            if cause := _seam(layer, texture["size"]):
                message = f"this layer leaves a seam when the texture tiles: {cause}"
                yield Finding(TILING_SEAM, value_at("layers", index), message)


def _seam(layer: Value, size: list[int]) -> str | None:
    kind, cells, angle = layer.get("type"), layer.get("cells"), layer.get("angle_deg") or 0
    if kind == "gradient" and layer.get("from") != layer.get("to"):
        return "its two ends meet"
    if kind == "checker" and type(cells) is int and cells % 2:
        return "it has an odd number of cells"
    if kind == "stripes" and is_number(layer.get("width")) and type(layer.get("colors")) is list:
        period = layer["width"] * len(layer["colors"])
        if angle in (0, 90) and (side := size[angle == 90]) % period:
            return f"its pattern of {period:g} px does not divide {side} px"
    return None


UNUSED_TEXTURE = Rule(
    "unused-texture",
    INFO,
    """No material or map names the texture, and no script has its name in quotes. Code can still
    compute the name, so this is never certain.""",
    bad=vtex(),
    good=textured(),
    format="veduta",
)


@checks(UNUSED_TEXTURE)
def _unused_texture(texture: Value, file: File) -> Iterator[Finding]:
    name = _own_name(file)
    if name and TEXTURES.users(file, name) == []:  # noqa: SIM102
        if file.workspace.users(assets.SCRIPTS, project_of(file), name) == []:
            yield Finding(UNUSED_TEXTURE, None, "no material, map or script names this texture")


CHECKS = (
    _not_power_of_two,
    _layer_no_effect,
    _alpha_unused,
    _low_contrast,
    _tiling_seam,
    _unused_texture,
)
