"""The scene source as a kind of file: its root, and the rules that run on it."""

from __future__ import annotations

from collections.abc import Iterator

from matls.core.findings import ERROR, Finding, Fix, Remove, Rule, TextEdit, key_at
from matls.core.text import Span
from matls.formats.base.checks import checks
from matls.formats.base.keyed import KeyedKind
from matls.formats.ludus.examples import scene
from matls.formats.ludus.rules import OVER_LIMIT
from matls.formats.ludus.scene import materials, objects, optics
from matls.formats.ludus.scene.material_fields import MATERIAL
from matls.formats.ludus.scene.values import NAME, ScenePolicy, fits, version_field
from matls.shapes import Field, ListOf, OneOf, Record, Text
from matls.syntax.json import Dialect, Json
from matls.syntax.values import Value
from matls.workspace.disk import TooLarge, Unreadable
from matls.workspace.file import File

_FORMAT = "ludus.scene"
_STARTER = """{
  "format": "ludus.scene",
  "version": 1,
  "name": "${1:Scene}",
  "materials": [
    {"name": "${2:Grey}", "model": "diffuse", "base_color": [0.5, 0.5, 0.5]}
  ],
  "objects": [
    {
      "name": "${3:Floor}",
      "material": "${2:Grey}",
      "positions": [[-1, 0, -1], [-1, 0, 1], [1, 0, 1], [1, 0, -1]],
      "polygons": [[0, 1, 2, 3]]
    }
  ]
}
"""

_ROOT = Record(
    Field(
        "format",
        OneOf({_FORMAT: "A Ludus scene source."}),
        "What this file is. It must be the first member.",
        required=True,
    ),
    version_field("scene"),
    Field("name", NAME, "What the scene is called.", required=True),
    Field("description", Text(test=fits), "A note for people, of up to 1024 bytes."),
    Field("camera", optics.CAMERA, "The view of the scene."),
    Field(
        "materials",
        ListOf(MATERIAL, at_least=1, at_most=256),
        "The surfaces that objects can wear.",
        required=True,
    ),
    Field(
        "objects",
        ListOf(objects.OBJECT, at_least=1, at_most=4096),
        "The things in the scene, each of one material.",
        required=True,
    ),
)


class SceneKind(KeyedKind):
    largest = 16 << 20

    def unreadable(self, file: File, error: Unreadable) -> Finding | None:
        if isinstance(error, TooLarge):
            return Finding(OVER_LIMIT, None, f"{error}, which the engine refuses")
        return None


FORMAT_NOT_FIRST = Rule(
    "format-not-first",
    ERROR,
    "`format` must be a scene's first member, since the engine knows the file by how it begins.",
    bad=scene(opening='"version": 1, "format": "ludus.scene"'),
    good=scene(),
    format="ludus",
)


@checks(FORMAT_NOT_FIRST, when="format")
def _format_not_first(root: Value, file: File) -> Iterator[Finding]:
    if root["format"] == _FORMAT and next(iter(root)) != "format":
        fixes = []
        if file.document and (node := file.document.root) and node.children:
            start = node.children[0].extent.start
            gap = file.read()[node.start + 1 : start].decode(errors="replace")
            member = TextEdit(
                Span(start, start), f'"format": "{_FORMAT}",{gap if gap.isspace() else " "}'
            )
            fixes.append(Fix("Move it to the top", member, Remove(), safe=True))
        yield Finding(FORMAT_NOT_FIRST, key_at("format"), "must be the first member", fixes=fixes)


SCENE = SceneKind(
    "Ludus scene",
    Json(Dialect(empty_file="the file is empty; it must hold a Ludus scene")),
    _ROOT,
    ScenePolicy(),
    {"Ludus scene": _STARTER},
    checks=[
        _format_not_first,
        optics.camera_findings,
        materials.material_findings,
        materials.use_findings,
        objects.object_findings,
    ],
)
