"""What a declared material looks like, as far as its colours and images tell."""

from __future__ import annotations

import json
import os
import re

from matls.core.answers import Picture, Rgba
from matls.core.looks import WHITE, Asset, Flat, Look, NoPicture, Surface
from matls.formats.base.keyed import KeyedKind
from matls.formats.base.unused import IMAGE_ENDINGS
from matls.shapes import ValueContext, walk
from matls.syntax.values import member
from matls.workspace.file import File

# A schema does not say what a field is for, so its key has to.
_is_base_colour = re.compile(r"(?i)albedo|diffuse|base_?(colou?r|map)|tint|^colou?r$").search


def asset_of(file: File, kind: KeyedKind) -> Asset:
    value = file.value = kind.syntax.read(file.read())
    paths: list[str] = []
    images: dict[str, str] = {}
    colours: dict[str, Rgba] = {}
    for shape, place in walk.visit(kind.shape, ValueContext(file, value), False):
        key = next((each for each in reversed(place.route) if isinstance(each, str)), "")
        names = shape.namespace if type(place.value) is str else None
        if names and (target := names.find(file, place.value)):
            paths.append(target.path)
            if target.path.lower().endswith(IMAGE_ENDINGS):
                images.setdefault(key, target.path)
        # A colour within a list is one of several, such as a layer's.
        is_own = int not in map(type, place.route)
        if shape.swatch and is_own and (colour := shape.swatch.read(place.value)):
            colours.setdefault(key, colour)
    tags = member(value, "tags")
    return Asset(
        "material",
        os.path.splitext(file.name)[0],
        _look(images, colours),
        (json.dumps(value, sort_keys=True, default=str), sorted(paths)),
        tags=[each for each in tags if type(each) is str] if type(tags) is list else (),
    )


def _look(images: dict[str, str], colours: dict[str, Rgba]) -> Look:
    image = next((path for key, path in images.items() if _is_base_colour(key)), None)
    tint = next((colour for key, colour in colours.items() if _is_base_colour(key)), None)
    if not (image or tint):
        image, tint = next(iter(images.values()), None), next(iter(colours.values()), None)
    if not (image or tint):
        return NoPicture("It names no image, and has no colour.")
    return Surface("physical", tint or WHITE, Flat(Picture(image), tiles=True) if image else None)
