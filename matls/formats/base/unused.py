"""Advice on the materials and images that nothing names, for every engine that has references."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from matls.core.findings import INFO, Example, Finding, Rule, Sample, vmat_example
from matls.formats.base import FixedFindingKind
from matls.workspace.file import File
from matls.workspace.names import Namespace

IMAGE_ENDINGS = (".png", ".jpg", ".jpeg", ".tga", ".bmp")
_PROJECT = {"veduta.json": '{"veduta": "project/1", "name": "game", "engine": "v2.0.0"}\n'}
_CRATE: Example = {**_PROJECT, **vmat_example('"unlit": true')}
_SCENE = '{"veduta": "scene/1", "entities": [{"name": "box", "material": "crate"}]}\n'
_TEXTURE = (
    '{"veduta": "texture/1", "size": [4, 4], "layers": [{"type": "image", "path": "a.png"}]}\n'
)


def _png() -> bytes:
    from matls.images.png import sample

    return sample()


_IMAGE: Example = {**_PROJECT, "assets/a.png": Sample("a PNG", _png)}

UNUSED_MATERIAL = Rule(
    "unused-material",
    INFO,
    """No scene, model or script of the project names the material. Code can still compute the
    name, so this is never certain.""",
    bad=_CRATE,
    good={**_CRATE, "assets/scenes/main.vscene": _SCENE},
)
UNUSED_IMAGE = Rule(
    "unused-image",
    INFO,
    """An image is among a project's assets, but no material, texture or atlas names it. Code may
    still load it, so this is never certain.""",
    bad=_IMAGE,
    good={**_IMAGE, "assets/textures/a.vtex": _TEXTURE},
)
RULES = (UNUSED_MATERIAL, UNUSED_IMAGE)

UNUSED_IMAGE_KIND = FixedFindingKind(
    "unused image", Finding(UNUSED_IMAGE, None, "no file names this image")
)
UNUSED_IMAGE_KIND.is_binary = True


def is_unused(file: File, names: Iterable[tuple[Namespace, str]]) -> bool:
    """`names` are those that the file goes by. With none, nothing could refer to it."""
    users = [namespace.used_by(file, name) for namespace, name in names]
    return bool(users) and all(each is not None and not each for each in users)


def unused_material(file: File, namespace: Namespace, name: str) -> Iterator[Finding]:
    if is_unused(file, [(namespace, name)]):
        yield Finding(UNUSED_MATERIAL, None, "no scene, model or script names this material")
