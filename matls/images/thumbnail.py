"""Small pictures for hovers and completion details."""

from __future__ import annotations

import base64
import io
import warnings
from typing import BinaryIO

_SIDE = 128
_MOST_PIXELS = 8192 * 8192
# Pillow hands some other formats to outside programs.
_FORMATS = ("PNG", "JPEG", "BMP", "TGA", "GIF", "WEBP")


def thumbnail(file: BinaryIO) -> str | None:
    """A `data:` address; None for a picture that is damaged or enormous."""
    from PIL import Image

    encoded = io.BytesIO()
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as source:
            if source.width * source.height > _MOST_PIXELS:
                return None
            # Converting 16-bit grey directly would clip it to white.
            image = source.point(lambda level: level / 256) if source.mode == "I;16" else source
            image = image.convert("RGBA")
            if max(image.size) < _SIDE:
                scale = _SIDE // max(image.size)
                image = image.resize(
                    (image.width * scale, image.height * scale), Image.Resampling.NEAREST
                )
            image.thumbnail((_SIDE, _SIDE))
            image.save(encoded, "PNG", compress_level=3)
    except Exception:  # Pillow's decoders raise nearly anything.
        return None
    return "data:image/png;base64," + base64.b64encode(encoded.getvalue()).decode()
