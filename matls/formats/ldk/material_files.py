"""The material files that scenes name."""

from __future__ import annotations

from matls.core.answers import Picture
from matls.core.findings import Create
from matls.core.text import code_span
from matls.formats.ldk import FORMAT, contents
from matls.formats.ldk.assets import Assets, picture_of
from matls.formats.ldk.fields import ALBEDO, TEXTURED, TYPE, TYPES, type_names
from matls.formats.ldk.material import MATERIAL, ROOT
from matls.formats.ldk.paths import MATERIAL_NOT_FOUND, AssetPath
from matls.formats.ldk.recognition import extension_of
from matls.formats.ldk.run_tree import known_project
from matls.syntax.values import Value
from matls.workspace import Workspace
from matls.workspace.disk import Unreadable
from matls.workspace.file import File
from matls.workspace.names import Target


class _Materials(Assets):
    noun = "material"

    def fits(self, file_name: str) -> bool:
        return extension_of(file_name) in (".material", ".tml", "")

    def _names(self, workspace: Workspace, scope: contents.Scope) -> list[str]:
        names = super()._names(workspace, scope)
        return [
            name
            for name in names
            if name.endswith(".material") or workspace.memo(_is_material, scope.tree.path_of(name))
        ]

    def _summary(self, file: File, name: str, target: Target) -> str:
        return _summary(file, name)[0]

    def _picture(self, file: File, name: str, target: Target) -> Picture | None:
        """One that is a file of its own is drawn in full."""
        return picture_of(file, _summary(file, name)[1]) if target.inside else None

    def creation(self, file: File, name: str) -> Create | None:
        if not self.fits(name.rpartition("/")[2]):
            return None
        return Create(known_project(file).path_of(name), "material:\n  material_type: 4\n")


def _is_material(workspace: Workspace, path: str) -> bool:
    return FORMAT.recognise(File.at(workspace, path)) is MATERIAL


def _summary(file: File, name: str) -> tuple[str, Value]:
    """A material file in a line of Markdown, and the path of its albedo image."""
    try:
        node = (MATERIAL.syntax.read(MATERIALS.open(file, name).read()) or {}).get(ROOT)
    except Unreadable:
        node = None
    if not isinstance(node, dict) or not TYPES.has(node.get(TYPE)):
        return "It does not load.", None
    text = f"Type {type_names((int(node[TYPE]),))}"
    image = node.get(ALBEDO) if node[TYPE] in TEXTURED else None
    return text + (f", with {code_span(image)}." if image and type(image) is str else "."), image


MATERIALS = _Materials()
MATERIAL_PATH = AssetPath(MATERIALS, MATERIAL_NOT_FOUND)
