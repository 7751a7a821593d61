"""`.shader` node graphs."""

from __future__ import annotations

from collections.abc import Iterable

from matls.core.findings import Finding
from matls.core.looks import CannotDraw
from matls.formats.base.checks import checks
from matls.formats.base.keyed import KeyedKind
from matls.formats.nacatamalon.graph.fields import GRAPH_FIELDS
from matls.formats.nacatamalon.graph.links import link_faults
from matls.formats.nacatamalon.graph.meaning import meaning_faults
from matls.formats.nacatamalon.graph.model import graph_of
from matls.formats.nacatamalon.json_syntax import JSON
from matls.shapes import ValuePolicy
from matls.syntax.values import Value
from matls.workspace.file import File

_STARTER = """{
  "format": 1,
  "kind": "shadergraph",
  "target": "${1:sprite2d}",
  "nodes": [
    {"id": "surface", "type": "surface", "pos": [0, 0]},$0
    {"id": "output", "type": "output.color", "pos": [240, 0]}
  ],
  "edges": [
    {"from": "surface", "out": "value", "to": "output", "in": "color"}
  ]
}
"""


@checks()
def _links(root: Value, file: File) -> Iterable[Finding]:
    return link_faults(graph_of(file), file)


@checks(needs_sound=True)
def _meaning(root: Value, file: File) -> Iterable[Finding]:
    return meaning_faults(graph_of(file), file)


class _Graph(KeyedKind):
    def program(self, file: File) -> None:
        raise CannotDraw("Graphs are not drawn yet.")


GRAPH = _Graph(
    "NacatamalOn graph",
    JSON,
    GRAPH_FIELDS,
    ValuePolicy(),
    {"NacatamalOn graph": _STARTER},
    checks=[_links, _meaning],
)
