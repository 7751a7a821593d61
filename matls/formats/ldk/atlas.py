"""An atlas as a kind of file, with the regions that it defines."""

from __future__ import annotations

from collections.abc import Sequence

from matls.core.findings import Place
from matls.formats.ldk.atlas_fields import ROOT, AtlasText, regions_in
from matls.formats.ldk.regions import Regions, id_text
from matls.formats.ldk.run_tree import project_of
from matls.syntax.tml.scalars import is_integer
from matls.workspace.file import File
from matls.workspace.names import Mention


class _AtlasKind(AtlasText):
    def mentions(self, file: File) -> Sequence[Mention]:
        """A region's id is a number here, and a string in the materials that use it."""
        mentions = list(super().mentions(file))
        if (tree := project_of(file)) and file.document:
            regions = Regions(tree.name_of(file.path))
            for route, region in regions_in(file.value):
                if is_integer(id := region.get("id")) and id > 0:
                    span = file.document.span_of(Place((*route, "id")))
                    mentions.append(Mention(span, regions, id_text(id), defines=True))
        return mentions


ATLAS = _AtlasKind(
    {
        "LDK atlas": f'{ROOT}:\n  version: 1\n  texture: "$1"\n  next_id: 2\n  regions:\n'
        '    - id: 1\n      name: "${2:idle}"\n      rect: ${3:0, 0, 32, 32}\n'
        "      pivot: 0.5, 0.5\n"
    },
)
