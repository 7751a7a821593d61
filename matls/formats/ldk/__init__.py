"""LDK: TML materials, atlases, and the materials inside scenes and prefabs.

This loads for every file that has no extension, so all else waits until one may be LDK's.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from matls.core.findings import Route, Rule
from matls.formats.base import Format, Kind, Lookalike
from matls.formats.base.unused import IMAGE_ENDINGS
from matls.formats.ldk.options import ENGINE_FOLDER
from matls.formats.ldk.run_tree import project_holding, project_of
from matls.workspace import Workspace
from matls.workspace.file import File
from matls.workspace.names import Namespace

if TYPE_CHECKING:
    from matls.core.looks import Asset


class Ldk(Format):
    title = "LDK"
    options = (ENGINE_FOLDER,)

    def recognise(self, file: File) -> Kind | Lookalike | None:
        if "." in file.name or file.named or file.forced or project_of(file):
            return self._identify(file)
        return None

    @cached_property
    def _identify(self) -> Callable[[File], Kind | Lookalike | None]:
        from matls.formats.ldk.recognition import identify

        return identify

    def rules(self) -> Sequence[Rule]:
        from matls.formats.ldk.rule_list import RULES

        return RULES

    def assets(self, file: File, kind: Kind, alone: Route | None = None) -> Sequence[Asset]:
        from matls.formats.ldk.looks import assets_in

        return assets_in(file, kind)

    def kinds(self) -> Sequence[Kind]:
        from matls.formats.ldk.atlas import ATLAS
        from matls.formats.ldk.material import MATERIAL
        from matls.formats.ldk.scene import SCENE

        return [MATERIAL, ATLAS, SCENE]

    def project_with_assets_in(self, workspace: Workspace, folder: str) -> str | None:
        return project_holding(workspace, folder)

    def affected_by(self, file: File) -> Iterable[str]:
        return self.users_of(file) if file.name.lower().endswith(IMAGE_ENDINGS) else ()

    def governs(self, file: File) -> bool:
        return file.name.endswith((".ldk", ".box"))

    def names_of(self, file: File) -> Iterable[tuple[Namespace, str]]:
        tree = project_of(file)
        if tree is None:
            return []
        from matls.formats.ldk.assets import IMAGES
        from matls.formats.ldk.material_files import MATERIALS
        from matls.formats.ldk.regions import ATLASES

        name = tree.name_of(file.path)
        return [(each, name) for each in (IMAGES, ATLASES, MATERIALS) if each.fits(file.name)]


FORMAT = Ldk()
