"""The rules that need a material's images decoded."""

from __future__ import annotations

import math
import sys
from collections import Counter
from collections.abc import Iterator

from matls.core.findings import ERROR, WARNING, Finding, Fix, Related, Set, value_at
from matls.core.text import counted, listed, printable, quoted, shortened
from matls.formats.dyingstar.examples import (
    GREY,
    OPENGL_NORMAL,
    WAVES,
    colour,
    mapped,
    normal,
    picture,
    rule,
)
from matls.formats.dyingstar.options import DENSITY_TARGET, DENSITY_TOLERANCE
from matls.formats.dyingstar.reading import Manifest
from matls.images.facts import Facts, Fault
from matls.images.measuring import measure, measure_relief
from matls.shapes.policy import shown
from matls.syntax.rules import NOT_CHECKED
from matls.syntax.values import Value, is_number
from matls.workspace import Pending
from matls.workspace.file import File

# The maps that decoded, by role, in the manifest's order.
Measured = dict[str, Facts]

_PLAIN = mapped(albedo=colour())
_RELIEF = mapped(normal=OPENGL_NORMAL, height=WAVES)

MAP_UNREADABLE = rule(
    "map-unreadable",
    ERROR,
    """A map's file does not decode: it is empty, cut short, damaged, a Git LFS pointer, or has more
    than 178,956,970 pixels. The verdict is that of Pillow, which the project's validator uses.""",
    bad=mapped(albedo="version https://git-lfs.github.com/spec/v1\n"),
    good=_PLAIN,
)
SIZE_MISMATCH = rule(
    "size-mismatch",
    ERROR,
    "All the maps of a material must have the same width and height.",
    bad=mapped(albedo=colour(), emissive=colour(32)),
    good=mapped(albedo=colour(), emissive=colour()),
)
NOT_BLOCK_ALIGNED = rule(
    "not-block-aligned",
    ERROR,
    """Textures are compressed in blocks of 4 x 4 pixels, so the width and height that most maps
    have must be multiples of 4. They need not be equal, or powers of two.""",
    bad=mapped(albedo=colour(18)),
    good=_PLAIN,
)
GRAYSCALE_STORED_AS_COLOR = rule(
    "grayscale-stored-as-color",
    WARNING,
    """An `ao`, `roughness`, `metallic`, `height` or `opacity` map holds one number for each pixel,
    but is saved in colour, with a palette or with alpha.""",
    bad=mapped(roughness=colour()),
    good=mapped(roughness=GREY),
)
USELESS_ALPHA = rule(
    "useless-alpha",
    WARNING,
    "A map has four channels, and the fourth has the same value in every pixel.",
    bad=mapped(albedo=picture("an opaque RGBA image", lambda x, y: (x, y, 90, 255))),
    good=_PLAIN,
)
CONSTANT_MAP = rule(
    "constant-map",
    WARNING,
    """Every pixel of a map has one and the same value in all of its first three channels, so a
    number would do. A flat colour other than grey is not reported.""",
    bad=mapped(roughness=picture("an even grey", lambda x, y: [128])),
    good=mapped({"roughness": 0.5}),
)
HEIGHT_LOW_PRECISION = rule(
    "height-low-precision",
    WARNING,
    """A `height` map is not 16-bit greyscale, so its slopes show steps. A 16-bit colour image
    counts as 8-bit.""",
    bad=mapped(height=GREY),
    good=mapped(height=WAVES),
)
TEXEL_DENSITY_OFF_TARGET = rule(
    "texel-density-off-target",
    WARNING,
    """The maps' pixels per metre of `physical_size_m` are too far from the target, across or down.
    By default 768 to 1280 pass; `texel-density-target` and `texel-density-tolerance` in the
    `[dyingstar]` table of `matlint.toml` change that.""",
    bad=mapped({"physical_size_m": [0.032, 0.032]}, albedo=colour()),
    good=mapped({"physical_size_m": [0.032, 0.032]}, albedo=colour(32)),
)
SIZE_NOT_FINITE = rule(
    "size-not-finite",
    ERROR,
    """A number of `physical_size_m` is `NaN`, `Infinity` or absurdly large, which crashes the
    project's validator when it works out the texel density.""",
    bad=mapped({"physical_size_m": [math.inf, 0.016]}, albedo=colour()),
    good=_PLAIN,
)
NORMAL_NOT_RGB = rule(
    "normal-not-rgb",
    ERROR,
    """A `normal` map is greyscale or has a palette, so it has no green channel to compare with the
    `height` map.""",
    bad=mapped(normal=GREY, height=WAVES),
    good=_RELIEF,
)
NORMAL_DIRECTX = rule(
    "normal-directx",
    ERROR,
    """The `normal` map's green channel runs against the slopes of the `height` map (a correlation
    of -0.3 or less), so it follows DirectX and bumps will look like dents. Godot wants OpenGL's
    convention. Without a height map of the same size, this cannot be tested.""",
    bad=mapped(
        normal=normal("a normal map with green down", lambda x, y: -math.cos(y)), height=WAVES
    ),
    good=_RELIEF,
)
NORMAL_INCONCLUSIVE = rule(
    "normal-inconclusive",
    WARNING,
    """The `normal` map's green channel hardly follows the slopes of the `height` map (a correlation
    between -0.3 and 0.3), so its convention cannot be told. The two may not belong together.""",
    bad=mapped(normal=normal("an unrelated normal map", lambda x, y: math.cos(x)), height=WAVES),
    good=_RELIEF,
)

_SCALAR_ROLES = ("ao", "roughness", "metallic", "height", "opacity")
_INSTEAD = {"albedo": "albedo_color", "roughness": "roughness", "metallic": "metallic"}
_BLOCK = 4
_DECISIVE = 0.3
_MOST_LISTED = 9
# The project's validator multiplies a size by its own fixed target.
_LARGEST_SIZE = sys.float_info.max / DENSITY_TARGET.default


def check(manifest: Manifest, file: File, paths: dict[str, str]) -> tuple[Measured, list[Finding]]:
    results, correlation = _measure(file, paths)
    measured: Measured = {}
    found: list[Finding] = []
    for role, result in results.items():
        if isinstance(result, Facts):
            measured[role] = result
            found += _of_map(role, result)
        elif isinstance(result, Fault):
            message = f"cannot read {quoted(manifest['maps'][role])}: {result.reason}"
            broken = MAP_UNREADABLE if result.is_final else NOT_CHECKED
            found.append(Finding(broken, value_at("maps", role), message))
    found += _convention(measured, correlation)
    if measured and not any(isinstance(each, Pending) for each in results.values()):
        ((size, _),) = Counter(each.size for each in measured.values()).most_common(1)
        found += _sizes(measured, size, manifest.get("physical_size_m"), file)
        found += _density(manifest.get("physical_size_m"), size, file)
    return measured, found


def _measure(
    file: File, paths: dict[str, str]
) -> tuple[dict[str, Facts | Fault | Pending], float | None]:
    """Each piece of work is known by its files alone, so editing the manifest repeats none."""
    slow, use_cache = file.workspace.slow, file.workspace.use_cache
    paired: dict[str, Facts | Fault | Pending] = {}
    correlation = None
    if "normal" in paths and "height" in paths:
        pair = paths["normal"], paths["height"]
        relief = slow(measure_relief, *pair, use_cache, reads=pair)
        if isinstance(relief, Pending):
            paired = {"normal": relief, "height": relief}
        else:
            paired["normal"], paired["height"], correlation = relief
    return {
        role: paired.get(role) or slow(measure, path, use_cache, reads=[path])
        for role, path in paths.items()
    }, correlation


def _of_map(role: str, facts: Facts) -> Iterator[Finding]:
    place = value_at("maps", role)
    if role in _SCALAR_ROLES and facts.channels != 1:
        stored = "a palette" if facts.has_palette else counted(facts.channels, "channel")
        message = f"the image has {stored}, but {role} needs 1 channel; save it as greyscale (BW)"
        yield Finding(GRAYSCALE_STORED_AS_COLOR, place, message)
    if facts.channels == 4 and facts.flat_alpha is not None:
        message = f"alpha is {facts.flat_alpha:g} in every pixel; save the image without alpha"
        yield Finding(USELESS_ALPHA, place, message)
    if facts.flat is not None:
        value = f"{'palette entry' if facts.has_palette else 'value'} {facts.flat:g}"
        instead = f" and set {quoted(_INSTEAD[role])} instead" if role in _INSTEAD else ""
        message = f"every pixel has the {value}; disconnect the image in Blender{instead}"
        yield Finding(CONSTANT_MAP, place, message)
    if role == "height" and facts.bits < 16:
        counts = "has" if facts.channels == 1 else "is not plain greyscale, so it counts as"
        message = f"the image {counts} {facts.bits} bits; save heights as 16-bit greyscale (BW)"
        yield Finding(HEIGHT_LOW_PRECISION, place, message)


def _in_pixels(size: tuple[int, int]) -> str:
    return "{} x {} px".format(*size)


def _sizes(
    measured: Measured, dominant: tuple[int, int], tile: Value, file: File
) -> Iterator[Finding]:
    """Upstream goes by the `dominant` size, even where that is the mistake. We mark the mistake."""
    counts = Counter(each.size for each in measured.values())
    right = max(
        counts,
        key=lambda size: (_is_aligned(size), counts[size], not any(_density(tile, size, file))),
    )
    first_with = {each.size: role for role, each in reversed(measured.items())}
    if odd := [(role, each.size) for role, each in measured.items() if each.size != right]:
        odd = odd[:_MOST_LISTED]
        message = (
            f"{listed((_sized(*each) for each in odd), 'and')}, but"
            f" {_sized(first_with[right], right)}; export all the maps at one size"
        )
        others = [*odd[1:], (first_with[right], right)]
        related = [Related(_in_pixels(size), value_at("maps", role)) for role, size in others]
        place = value_at("maps", odd[0][0])
        yield Finding(SIZE_MISMATCH, place, message, related=related, path="maps")
    if not _is_aligned(dominant):
        width, height = (max(round(side / _BLOCK), 1) * _BLOCK for side in dominant)
        message = (
            f"{_sized(first_with[dominant], dominant)}; want multiples of {_BLOCK}, such as"
            f" {_in_pixels(right if _is_aligned(right) else (width, height))}"
        )
        yield Finding(
            NOT_BLOCK_ALIGNED, value_at("maps", first_with[dominant]), message, path="maps"
        )


def _is_aligned(size: tuple[int, int]) -> bool:
    return not any(side % _BLOCK for side in size)


def _sized(role: str, size: tuple[int, int]) -> str:
    return f"{printable(shortened(role))} is {_in_pixels(size)}"


def suited_size(pixels: int, file: File) -> float:
    """The metres that a map's side covers at the project's texel density."""
    metres = float(f"{pixels / file.settings.option(DENSITY_TARGET):.4g}")
    return int(metres) if metres.is_integer() else metres


def _density(tile: Value, size: tuple[int, int], file: File) -> Iterator[Finding]:
    if type(tile) is not list or len(tile) != 2:
        return
    if any(not is_number(metres) or metres <= 0 for metres in tile):
        return
    target, tolerance = map(file.settings.option, (DENSITY_TARGET, DENSITY_TOLERANCE))
    for axis, (metres, pixels) in enumerate(zip(tile, size, strict=True)):
        place = value_at("physical_size_m", axis)
        if not metres <= _LARGEST_SIZE:
            message = f"{shown(metres)} is not a size; want the metres that one repeat covers"
            yield Finding(SIZE_NOT_FINITE, place, message)
        elif abs(pixels / metres - target) > tolerance:
            suited = suited_size(pixels, file)
            message = (
                f"{pixels / metres:.6g} px/m {('across', 'down')[axis]}; a {metres:.6g} m tile"
                f" wants {max(round(metres * target, 0), 1):.10g} px, or these {pixels} px suit a"
                f" tile of {suited:g} m"
                f" ({max(target - tolerance, 0):g} to {target + tolerance:g} px/m pass)"
            )
            # It scales the texture on every model, so it is never made unasked.
            fix = Fix(f"Change to {shown(suited)}", Set(suited), on_request=True)
            yield Finding(TEXEL_DENSITY_OFF_TARGET, place, message, fixes=[fix])


def _convention(measured: Measured, correlation: float | None) -> Iterator[Finding]:
    normals, heights = measured.get("normal"), measured.get("height")
    if normals is None or heights is None or normals.size != heights.size:
        return
    place = value_at("maps", "normal")
    if not normals.has_green:
        stored = "has a palette" if normals.has_palette else "is greyscale"
        message = f"the image {stored}, but a normal map needs red, green and blue; save it as RGB"
        yield Finding(NORMAL_NOT_RGB, place, message)
    elif correlation is not None and correlation < _DECISIVE:
        figures = f"(correlation {correlation:.3f}; {_DECISIVE} or more passes)"
        related = [Related("compared with this map", value_at("maps", "height"))]
        if correlation <= -_DECISIVE:
            message = (
                f"green points down, as in DirectX {figures}; invert the green channel, or use the"
                " texture's OpenGL normal map"
            )
            yield Finding(NORMAL_DIRECTX, place, message, related=related)
        else:
            message = (
                f"green hardly follows the height map's slopes {figures}; check that the two"
                " belong together and that green points up, as in OpenGL"
            )
            yield Finding(NORMAL_INCONCLUSIVE, place, message, related=related)
