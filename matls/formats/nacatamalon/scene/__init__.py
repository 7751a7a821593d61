"""Scenes and projects: their materials, chains and assets. All else in them gets silence."""

from __future__ import annotations

from collections.abc import Sequence

from matls.core.findings import Finding
from matls.core.text import Span
from matls.formats.base.checks import RuleCheck
from matls.formats.base.keyed import KeyedKind
from matls.formats.nacatamalon.game.model import PROJECT_FORMATS, SCENE_FORMATS
from matls.formats.nacatamalon.json_syntax import JSON
from matls.formats.nacatamalon.scene import assets, chains, code, document_fields, materials
from matls.formats.nacatamalon.scene.knob_fields import code_mentions
from matls.formats.nacatamalon.scene.policy import POLICY
from matls.formats.nacatamalon.scene.surfaces import without_surfaces
from matls.shapes import Shape
from matls.syntax.values import Value
from matls.workspace.file import File
from matls.workspace.names import Mention

_SCENE_STARTER = f"""{{
  "format": "{SCENE_FORMATS[0]}",
  "version": 1,
  "name": "${{1:Level}}",
  "assets": [],
  "root": {{"id": "root", "name": "Root", "components": [], "children": []}}
}}
"""
_PROJECT_STARTER = f"""{{
  "format": "{PROJECT_FORMATS[0]}",
  "version": 1,
  "mainScene": "${{1:Level}}",
  "post": []
}}
"""


class DocumentKind(KeyedKind):
    is_judged_once = True

    def __init__(self, title: str, shape: Shape, starter: str, *checks: RuleCheck) -> None:
        super().__init__(
            title, JSON, shape, POLICY, {title: starter}, checks=checks, validate=self._shape_faults
        )

    def _shape_faults(self, value: Value, file: File) -> list[Finding] | None:
        found = POLICY.check_of(self.shape)(value, file)
        return found and without_surfaces(file, found)

    def refine(self, finding: Finding, data: bytes) -> None:
        if isinstance(finding, code.CodeFinding) and isinstance(finding.where, Span):
            finding.where = code.span_within(data, finding.where, finding.inside)

    def mentions(self, file: File) -> Sequence[Mention]:
        return [*super().mentions(file), *code_mentions(file)]


SCENE = DocumentKind(
    "NacatamalOn scene",
    document_fields.SCENE_FIELDS,
    _SCENE_STARTER,
    assets.asset_faults,
    materials.material_faults,
    chains.chain_faults,
)
PROJECT = DocumentKind(
    "NacatamalOn project", document_fields.PROJECT_FIELDS, _PROJECT_STARTER, chains.chain_faults
)
