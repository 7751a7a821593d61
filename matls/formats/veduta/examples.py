"""Short ways to write the tiny projects that illustrate Veduta's rules."""

from __future__ import annotations

from matls.core.findings import Example

CHECKER = '{"type": "checker", "cells": 2, "colors": ["#604020", "#c08040"]}'
SOLID = '{"type": "solid", "color": "#604020"}'


def source(noun: str, path: str, members: str = "") -> dict[str, str]:
    return {path: f'{{"veduta": "{noun}/1"{", " if members else ""}{members}}}\n'}


def vmat(members: str = "", name: str = "crate") -> dict[str, str]:
    return source("material", f"assets/materials/{name}.vmat", members)


def vtex(members: str = "", layers: str = CHECKER, size: str = "16, 16") -> dict[str, str]:
    more = f", {members}" if members else ""
    members = f'"size": [{size}],\n "layers": [{layers}]{more}'
    return source("texture", "assets/textures/wood.vtex", members)


def manifest(members: str = "", engine: str = "v2.0.0") -> dict[str, str]:
    more = f", {members}" if members else ""
    return source("project", "veduta.json", f'"name": "game", "engine": "{engine}"{more}')


def textured(material: str = "", texture: str = "", layers: str = CHECKER) -> Example:
    return vmat('"texture": "wood"' + (f", {material}" if material else "")) | vtex(texture, layers)
