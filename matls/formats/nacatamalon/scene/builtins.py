"""The engine's built-in post effects, and their knobs."""

from __future__ import annotations

from typing import NamedTuple


class Builtin(NamedTuple):
    """`defaults` has each knob's numbers as text. `renamed` has its present name by its old."""

    doc: str
    defaults: dict[str, str]
    renamed: dict[str, str]


def _effect(doc: str, knobs: str, **renamed: str) -> Builtin:
    pairs = (each.split("=") for each in knobs.split())
    return Builtin(doc, {name: numbers.replace(",", ", ") for name, numbers in pairs}, renamed)


BUILTINS = {
    "lutGrade": _effect("Grades the colours through the table in `lut`.", "amount=1"),
    "colorAdjust": _effect(
        "Changes brightness, contrast and colour.",
        "brightness=1 contrast=1 saturation=1 gamma=1 hue=0 tint=1,1,1",
    ),
    "wave": _effect(
        "Ripples the picture along one axis.", "amplitude=4 frequency=4 speed=3 axis=0"
    ),
    "shockwave": _effect(
        "Bends the picture in a ring around a point.",
        "center=0.5,0.5 radius=0 amplitude=6 wavelength=24 brightness=0.15",
    ),
    "distort": _effect(
        "Bulges or twists a round patch.", "center=0.5,0.5 radius=64 bulge=0.5 twist=0"
    ),
    "mosaic": _effect("Turns the picture into large squares.", "size=4"),
    "outline": _effect("Draws a line around shapes.", "color=1,1,1 thickness=1"),
    "dropShadow": _effect(
        "Puts a shadow behind shapes.", "offset=2,2 radius=2 color=0,0,0 amount=0.6"
    ),
    "glow": _effect("Puts a halo around shapes.", "color=1,0.9,0.5 radius=6 intensity=1.5"),
    "blur": _effect("Softens the whole picture.", "radius=4 amount=1"),
    "zoomBlur": _effect(
        "Smears the picture away from a point.",
        "center=0.5,0.5 reach=0.1 samples=16",
        strength="reach",
    ),
    "motionBlur": _effect("Smears the picture in one direction.", "velocity=8,0 samples=12"),
    "tiltShift": _effect("Blurs all but one band.", "focus=0.5 band=0.12 feather=0.15 radius=5"),
    "bloom": _effect(
        "Lets bright parts spill their light.", "threshold=0.6 intensity=0.8 radius=6"
    ),
    "godrays": _effect(
        "Draws shafts of light from a point.",
        "center=0.5,0.2 threshold=0.7 density=0.8 decay=0.96 intensity=0.6",
    ),
    "halftone": _effect(
        "Draws the picture in printed dots.",
        "size=4 rotation=0.785 mode=0 ownColor=0",
        scale="size",
        angle="rotation",
        color="ownColor",
    ),
    "ascii": _effect(
        "Draws the picture in letters, which the option `glyphs` can list.",
        "size=6 ownColor=1 ink=0.3,1,0.45 background=0.08 brightness=1.6",
        scale="size",
        color="ownColor",
    ),
    "glitch": _effect(
        "Tears the picture into slices that jump.",
        "slices=12 offset=16 split=2 amount=0.3 rate=12 seed=0",
        rgb="split",
    ),
    "rgbSplit": _effect("Moves red, green and blue apart.", "red=-1,0 green=0,0 blue=1,0"),
    "grain": _effect("Adds film grain.", "amount=0.08 size=1 animated=1"),
    "oldFilm": _effect(
        "Gives the look of worn film.",
        "sepia=0.7 grain=0.12 scratches=0.4 flicker=0.5 vignette=0.4",
        noise="grain",
    ),
    "paletteMatch": _effect("Keeps to the colours in `palette`.", "dither=0.03"),
    "dither": _effect(
        "Uses few levels, mixed in a pattern.", "levels=8 amount=1", strength="amount"
    ),
    "posterize": _effect("Uses few levels of each colour.", "levels=4"),
    "phosphor": _effect("Lets earlier frames fade slowly.", "persistence=0.6"),
    "ntsc": _effect("Gives the look of analogue television.", "bleed=0.6 crawl=0.3 artifacts=0.2"),
    "lcd": _effect("Gives the look of a handheld's screen.", "grid=0.35 ghosting=0.4 tint=1,1,1"),
    "crt": _effect(
        "Gives the look of a picture tube.",
        "scanlines=0.45 mask=0 maskType=0 maskScale=1 curvature=0.06 vignette=0.25 sharpness=0.5"
        " beam=0.6 brightness=1.15 linearBlend=1 halation=0.12 convergence=0 noise=0 flicker=0"
        " interlace=0 cornerRadius=0.03 bezel=0,0,0",
        gamma="linearBlend",
    ),
}
RENAMED = {"lut": "lutGrade", "adjust": "colorAdjust", "palette": "paletteMatch"}


def builtin_named(name: str) -> Builtin | None:
    return BUILTINS.get(RENAMED.get(name, name))
