"""What is certain about a texture's pixels without painting them."""

from __future__ import annotations

import math

from matls.formats.veduta.namespaces import is_pair
from matls.formats.veduta.spelling import alpha_of
from matls.syntax.values import Faulty, Value, float32, is_number

_FILLING = ("solid", "stripes", "checker", "gradient")
# A shape's soft edge reaches about this far beyond it.
_FRINGE = 1.5


def _layers_of(texture: Value) -> list[Value]:
    """The texture's own layers; a faulty one is an empty dict."""
    layers = texture.get("layers")
    return [each if type(each) is dict else {} for each in layers] if type(layers) is list else []


def _colours(layer: Value) -> list[Value]:
    """For an image, or where they are faulty, these are not strings."""
    if "color" in layer:
        return [layer["color"]]
    colours = layer.get("colors")
    return colours if type(colours) is list else [layer.get("from"), layer.get("to")]


def _all_have_alpha(layer: Value, alpha: int) -> bool:
    first = layer.get("color")
    if type(first) is str and len(first) == 7:
        return alpha == 255
    for colour in _colours(layer):
        if type(colour) is not str or alpha_of(colour) != alpha:
            return False
    return True


def why_invisible(layer: Value) -> str | None:
    opacity = layer.get("opacity")
    if (
        type(opacity) is not Faulty
        and opacity is not None
        and opacity < 1e-40
        and not float32(opacity)
    ):
        return "its opacity is 0"
    return "its colours are fully transparent" if _all_have_alpha(layer, 0) else None


def covers(layer: Value) -> bool:
    """Whether the layer hides everything below it."""
    opacity = layer.get("opacity")
    if opacity is not None and (type(opacity) is Faulty or opacity < 0.99 or float32(opacity) < 1):
        return False
    fills = layer.get("type") in _FILLING and layer.get("blend") in (None, "normal")
    return fills and _all_have_alpha(layer, 255)


def is_opaque(texture: Value) -> bool:
    return any(map(covers, _layers_of(texture)))


def has_transparency(texture: Value) -> bool:
    """True only when a corner pixel is bare, or under one translucent layer alone."""
    layers = texture.get("layers")
    if type(layers) is not list or not layers or (type(layers[0]) is dict and covers(layers[0])):
        return False
    if texture.get("frames") or not is_pair(texture.get("size")):
        return False
    layers = _layers_of(texture)
    width, height = texture["size"]
    for x, y in ((0, 0), (width, 0), (0, height), (width, height)):
        over = [each for each in layers if _may_reach(each, x, y)]
        if not over or (len(over) == 1 and _is_translucent(over[0])):
            return True
    return False


def _is_translucent(layer: Value) -> bool:
    opacity = layer.get("opacity") if is_number(layer.get("opacity")) else 1
    return all(type(each) is str and alpha_of(each) * opacity < 250 for each in _colours(layer))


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
