"""What is certain about a texture's pixels without painting them."""

from __future__ import annotations

import math

from matls.formats.veduta.namespaces import is_pair
from matls.formats.veduta.spelling import alpha_of
from matls.syntax.values import Value, float32, is_number

_FILLING = ("solid", "stripes", "checker", "gradient")
# A shape's soft edge reaches about this far beyond it.
_FRINGE = 1.5


def layers_of(texture: Value) -> list[Value]:
    """The texture's own layers; a faulty one is an empty dict."""
    layers = texture.get("layers")
    return [each if type(each) is dict else {} for each in layers] if type(layers) is list else []


def alphas(layer: Value) -> list[int] | None:
    """Those of the layer's colours; None for an image, or if one is faulty."""
    colours = layer.get("colors") or (
        [layer["color"]] if "color" in layer else [layer.get("from"), layer.get("to")]
    )
    try:
        return [alpha_of(colour) for colour in colours]
    except TypeError:
        return None


def covers(layer: Value) -> bool:
    """Whether the layer hides everything below it."""
    opacity = layer.get("opacity")
    if not (opacity is None or (is_number(opacity) and opacity > 0.99 and float32(opacity) == 1)):
        return False
    if layer.get("type") not in _FILLING or layer.get("blend") not in (None, "normal"):
        return False
    return min(alphas(layer) or [0]) == 255


def is_opaque(texture: Value) -> bool:
    return any(map(covers, layers_of(texture)))


def has_transparency(texture: Value) -> bool:
    """True only when a corner pixel is bare, or under one translucent layer alone."""
    layers = layers_of(texture)
    if not layers or covers(layers[0]) or texture.get("frames") or not is_pair(texture.get("size")):
        return False
    width, height = texture["size"]
    for x, y in ((0, 0), (width, 0), (0, height), (width, height)):
        over = [each for each in layers if _may_reach(each, x, y)]
        if not over or (len(over) == 1 and _is_translucent(over[0])):
            return True
    return False


def _is_translucent(layer: Value) -> bool:
    opacity = layer.get("opacity") if is_number(layer.get("opacity")) else 1
    known = alphas(layer)
    return bool(known and max(known) * opacity < 250)


def _may_reach(layer: Value, x: int, y: int) -> bool:
    try:
        reach = _FRINGE + (layer.get("outline") or 0)
        if layer.get("type") == "circle":
            return bool(math.dist(layer["center"], (x, y)) <= layer["radius"] + reach)
        if layer.get("type") == "rect":
            (left, top), (across, down) = layer["xy"], layer["size"]
            return bool(
                left - reach <= x <= left + across + reach
                and top - reach <= y <= top + down + reach
            )
    except (KeyError, TypeError):
        pass  # The layer is faulty, so nothing is certain.
    return True
