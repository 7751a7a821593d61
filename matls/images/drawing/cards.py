"""A look as one picture: a texture by itself, or a material's swatch beside a lit ball or cube."""

from __future__ import annotations

import base64
import io
from functools import cache

import numpy as np
from PIL import Image

from matls.core.answers import Picture
from matls.core.looks import CannotDraw, Flat, Look, NoPicture, Surface
from matls.images.drawing import bitmaps, solids
from matls.images.drawing.shading import Shader
from matls.images.drawing.solids import Floats, Solid

_BACKGROUND = (0x20, 0x28, 0x30)


def card(look: Look | Picture, side: int) -> Image.Image:
    """Opaque, and at most `side` high and twice that wide. Raises CannotDraw."""
    if isinstance(look, NoPicture):
        raise CannotDraw(look.reason)
    if isinstance(look, Surface):
        return _surface(look, side)
    flat = Flat(look) if isinstance(look, Picture) else look
    return on_checks(fitted(bitmaps.within(flat.bitmap, flat.crop, 2 * side), 2 * side, side))


def fitted(image: Image.Image, width: int, height: int) -> Image.Image:
    """A small picture grows by whole steps, so that its pixels stay square."""
    scale = min(width / image.width, height / image.height)
    scale = int(scale) if scale >= 1 else scale
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    return image.resize(size, Image.Resampling.NEAREST if scale >= 1 else Image.Resampling.BOX)


def on_checks(image: Image.Image) -> Image.Image:
    if image.mode == "RGB":
        return image
    ground = Image.fromarray(_checks(*image.size))
    ground.paste(image, mask=image)
    return ground


def _checks(width: int, height: int) -> np.ndarray:
    step = max(2, min(8, max(width, height) // 12))
    is_odd = (np.arange(height)[:, None] // step + np.arange(width) // step) % 2
    return np.array([[0x90] * 3, [0x78] * 3], np.uint8).take(is_odd, axis=0)


@cache
def _grounds(side: int) -> tuple[Floats, Floats]:
    plain = np.tile(np.array(_BACKGROUND, np.float32), (side * side, 1))
    return _checks(side, side).reshape(-1, 3).astype(np.float32), plain


def _surface(surface: Surface, side: int) -> Image.Image:
    # A texture that does not tile would smear its edges round a ball.
    is_round = surface.albedo is None or surface.albedo.tiles
    solid = solids.ball(side) if is_round else solids.cube(side)
    checks, plain = _grounds(side)
    swatch = _drawn(surface._replace(is_unlit=True), solids.square(side), checks, side)
    lit = _drawn(surface, solid, plain, side // 2)
    halves = [(each + 0.5).astype(np.uint8).reshape(side, side, 3) for each in (swatch, lit)]
    return Image.fromarray(np.hstack(halves))


def _drawn(surface: Surface, solid: Solid, ground: Floats, texture_side: int) -> Floats:
    drawn = ground.copy()
    for face in solid.faces:
        colour = Shader(surface, face, texture_side).lit(solid.to_eye)
        weight = colour[:, 3:] * (face.coverage[:, None] / 255)
        drawn[face.pixels] += (colour[:, :3] - ground[face.pixels]) * weight
    return np.clip(drawn, 0, 255)


def data_address(image: Image.Image, *, lossy: bool = False) -> str:
    encoded = io.BytesIO()
    if lossy:
        image.save(encoded, "WEBP", quality=85, method=0)
    else:
        image.save(encoded, "PNG", compress_level=1)
    text = base64.b64encode(encoded.getvalue()).decode()
    return f"data:image/{'webp' if lossy else 'png'};base64,{text}"
