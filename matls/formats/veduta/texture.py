"""`.vtex`: a texture, with all of its rules."""

from matls.formats.veduta import images, sheets, texture_advice
from matls.formats.veduta.texture_fields import TEXTURE

# Importing a module of rules registers them.
__all__ = ["TEXTURE", "images", "sheets", "texture_advice"]
