"""Small images for the tests that look at pixels."""

import io

from PIL import Image


def png(colour, size=(4, 4), left=None):
    image, encoded = Image.new("RGB", size, colour), io.BytesIO()
    image.paste(left or colour, (0, 0, size[0] // 2, size[1]))
    image.save(encoded, "PNG")
    return encoded.getvalue()
