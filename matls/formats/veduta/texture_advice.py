"""What the engine accepts in a texture but its `inspect` command or manual advises against."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from matls.core.findings import (
    INFO,
    WARNING,
    Finding,
    Fix,
    Place,
    Related,
    Remove,
    Rule,
    Set,
    Severity,
    key_at,
    value_at,
)
from matls.core.text import counted, quoted
from matls.formats.base.checks import checks
from matls.formats.base.unused import is_unused
from matls.formats.veduta import assets, certainties, project
from matls.formats.veduta.examples import CHECKER, SOLID, textured, vtex
from matls.formats.veduta.namespaces import TEXTURES, is_pair
from matls.syntax.values import Value
from matls.workspace.file import File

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
    """A layer cannot be seen: it is fully transparent, or a later layer covers the whole canvas.
    Where only painting the texture shows that no pixel depends on the layer, this is advice. Layers
    are left out one at a time, so of two equal ones both are reported, though only one may go.""",
    bad=vtex(layers=f"{CHECKER},\n  {SOLID}"),
    good=vtex(layers=f"{SOLID},\n  {_DISC}"),
    format="veduta",
)


@checks(LAYER_NO_EFFECT, when="layers")
def _layer_no_effect(texture: Value, file: File) -> Iterator[Finding]:
    layers = texture["layers"]
    for index, reason, related in certainly_idle(layers) if type(layers) is list else ():
        yield no_effect(layers, index, reason, related)


def certainly_idle(layers: list[Value]) -> list[tuple[int, str, list[Related]]]:
    """The index of each layer that cannot be seen, and why."""
    idle: list[tuple[int, str, list[Related]]] = []
    cover = None
    for index in range(len(layers) - 1, -1, -1):
        layer = layers[index]
        if type(layer) is not dict:
            continue
        if cover is not None:
            related = Related("this layer covers the canvas", value_at("layers", cover))
            idle.append((index, f"layers[{cover}] covers it", [related]))
        elif reason := certainties.why_invisible(layer):
            idle.append((index, reason, []))
        elif index and certainties.covers(layer):
            cover = index
    return idle


def no_effect(
    layers: list[Value],
    index: int,
    reason: str,
    related: Sequence[Related] = (),
    severity: Severity = WARNING,
) -> Finding:
    fixes = [Fix("Remove the layer", Remove())] if len(layers) > 1 else []
    place, message = value_at("layers", index), f"this layer has no effect: {reason}"
    return Finding(LAYER_NO_EFFECT, place, message, related=related, fixes=fixes, severity=severity)


ALPHA_UNUSED = Rule(
    "alpha-unused",
    WARNING,
    """Part of the texture is transparent, but every material that wears it is opaque, so that part
    is drawn solid. Where only painting the texture shows the transparency, this is advice.""",
    bad=textured(layers=_DISC),
    good=textured('"alpha": "cutout"', layers=_DISC),
    format="veduta",
)


@checks(ALPHA_UNUSED, when="layers")
def _alpha_unused(texture: Value, file: File) -> Iterable[Finding]:
    is_certain = certainties.has_transparency(texture)
    return alpha_unused(file, key_at("layers"), WARNING) if is_certain else ()


def alpha_unused(file: File, place: Place, severity: Severity) -> Iterator[Finding]:
    """For a texture that is known to have transparency."""
    name = TEXTURES.own_name(file)
    users = TEXTURES.users(file, name) if name else None
    paths = [path for path in users or () if path.endswith(project.MATERIAL.suffix)]
    materials = (assets.load_path(file, project.MATERIAL, path) for path in paths)
    if paths and all(each and each.get("alpha") in (None, "opaque") for each in materials):
        yield Finding(
            ALPHA_UNUSED,
            place,
            "part of this texture is transparent, but every material that uses it is opaque;"
            ' set their alpha to "cutout" or "blend"',
            related=[Related("this material is opaque", path=path) for path in paths[:5]],
            fixes=[
                Fix(
                    f"Set alpha to {quoted(mode)} in {counted(len(paths), 'material')}",
                    *(Set(mode, route=("alpha",), path=path) for path in paths),
                )
                for mode in ("cutout", "blend")
            ],
            severity=severity,
        )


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
    name = TEXTURES.own_name(file)
    if name and is_unused(file, [(TEXTURES, name)]):
        yield Finding(UNUSED_TEXTURE, None, "no material, map or script names this texture")


CHECKS = (
    _not_power_of_two,
    _layer_no_effect,
    _alpha_unused,
    _unused_texture,
)
