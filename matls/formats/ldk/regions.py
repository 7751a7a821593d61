"""What a material needs of an atlas: that it loads, and its regions."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence

from matls.core.answers import Note, Picture
from matls.core.findings import ERROR, WARNING, Finding, Related, Rule, value_at
from matls.core.text import code_span, counted, printable, quoted
from matls.formats.ldk import contents
from matls.formats.ldk.assets import Assets, picture_of
from matls.formats.ldk.atlas_fields import Atlas, Region, read_atlas
from matls.formats.ldk.examples import USES_ATLAS, material, with_atlas
from matls.formats.ldk.paths import AssetPath, wrong_case
from matls.formats.ldk.policy import POLICY, change_to
from matls.formats.ldk.run_tree import known_project
from matls.formats.ldk.spelling import path_fault
from matls.shapes import Shape, Text, ValueCandidate, ValueContext
from matls.syntax.tml.scalars import byte_length, is_integer
from matls.syntax.values import Value
from matls.workspace import Workspace
from matls.workspace.disk import Unreadable
from matls.workspace.file import File
from matls.workspace.names import Namespace, Target

_MOST_ID_BYTES = 31
# What C's strtoull takes in base 0.
_C_NUMBER = r"[ \t-\r]*([+-]?)(?:0[xX]([0-9a-fA-F]+)|(0[0-7]*)|([1-9][0-9]*))"
_BASES = {2: 16, 3: 8, 4: 10}
_FIRST_REGION = with_atlas('material_texture_0_region: "0x0000000000000001"')

ATLAS_NOT_FOUND = Rule(
    "atlas-not-found",
    ERROR,
    """The run tree has no such atlas. Unlike a missing image, that makes the engine refuse the
    material. It is a warning at most while there is a package that matlint cannot read.""",
    bad=material(2, USES_ATLAS),
    good=with_atlas(),
    format="ldk",
)
FAULTY_ATLAS = Rule(
    "faulty-atlas",
    ERROR,
    "The engine refuses the atlas that a material names, and so the material too.",
    bad=with_atlas(pivot="0, 1"),
    good=with_atlas(pivot="0.0, 1.0"),
    format="ldk",
)
BAD_REGION_ID = Rule(
    "bad-region-id",
    ERROR,
    """A region is given by its id, as a number in double quotes: hexadecimal after `0x`, octal
    after `0`, or decimal. Its name will not do.""",
    bad=with_atlas('material_texture_0_region: "walk_0"'),
    good=_FIRST_REGION,
    format="ldk",
)
REGION_NOT_FOUND = Rule(
    "region-not-found",
    WARNING,
    "The slot's atlas has no region of that id. The engine loads the material all the same.",
    bad=with_atlas('material_texture_0_region: "0x0000000000000007"'),
    good=_FIRST_REGION,
    format="ldk",
)


class _Atlases(Assets):
    noun = "atlas"

    def fits(self, file_name: str) -> bool:
        return file_name.lower().endswith(".atlas")

    def fault(self, path: str) -> str | None:
        return path_fault(path) or (None if self.fits(path) else 'the path must end in ".atlas"')

    def _summary(self, file: File, name: str, target: Target) -> str:
        atlas = load(file, name)
        if atlas is None or atlas.fault:
            return "It does not load."
        image = f" of {code_span(atlas.image)}" if atlas.image else ""
        return f"{counted(len(atlas.regions), 'region')}{image}."

    def _picture(self, file: File, name: str, target: Target) -> Picture | None:
        atlas = load(file, name)
        return picture_of(file, atlas.image) if atlas else None


ATLASES = _Atlases()


def load(file: File, name: Value) -> Atlas | None:
    """None if the run tree has no such file."""
    target = ATLASES.find(file, name) if isinstance(name, str) else None
    return target and file.workspace.memo(_load, target.path, contents.packed(file, name))


def _load(workspace: Workspace, path: str, source: contents.Packed | None) -> Atlas:
    try:
        file = File.at(workspace, path)
        file.data = source and contents.unpacked(workspace, source)
        return read_atlas(file)
    except Unreadable as error:
        return Atlas({}, {}, fault=str(error))


def id_text(id: int) -> str:
    """As LDK's editor writes it."""
    return f"0x{id:016x}"


def id_from(text: str) -> int | None:
    match = re.fullmatch(_C_NUMBER, text) if len(text) <= _MOST_ID_BYTES else None
    if match is None or match.lastindex is None or text.startswith("-"):
        return None
    id = int(match[match.lastindex], _BASES[match.lastindex])
    if id >= 2**64:
        return None
    return -id % 2**64 if match[1] == "-" else id


class Regions(Namespace):
    """The regions of one atlas, by id."""

    noun = "region"

    def __init__(self, atlas: str) -> None:
        self._atlas = atlas

    def of(self, file: File) -> dict[int, Region]:
        atlas = load(file, self._atlas)
        return atlas.regions if atlas else {}

    def names(self, file: File) -> Collection[str] | None:
        return list(map(id_text, self.of(file)))

    def find(self, file: File, name: str) -> Target | None:
        region = self.of(file).get(id_from(name) or 0)
        atlas = ATLASES.find(file, self._atlas)
        return region and atlas and Target(atlas.path, (*(atlas.inside or ()), *region.id_route))

    def users(self, file: File, name: str) -> Sequence[str] | None:
        return ATLASES.users(file, self._atlas)

    def describe(self, file: File, name: str, target: Target) -> Note | None:
        atlas = load(file, self._atlas)
        assert atlas is not None
        region = atlas.regions[id_from(name) or 0]
        text = f"**region** {code_span(region.name)} of {code_span(self._atlas)}"
        if region.rect:
            text += "\n\n{2} x {3} px, at {0}, {1}".format(*region.rect)
        from matls.core.looks import Flat

        sheet = picture_of(file, atlas.image)
        return Note(text, sheet and Flat(sheet, region.crop))

    def why_not_renamable(self, file: File, name: str) -> str | None:
        return "a region keeps its id; its name can be changed in the atlas alone"


class AtlasPath(AssetPath):
    def __init__(self) -> None:
        super().__init__(ATLASES, ATLAS_NOT_FOUND)

    def judge_file(self, path: str, file: File) -> Finding | None:
        atlas = load(file, path)
        if atlas is None or atlas.fault is None:
            return None
        related = [
            Related("the fault is here", atlas.fault_span, known_project(file).path_of(path))
        ]
        if source := contents.packed(file, path):
            related = [Related("it is in this package", path=source.package)]
        message = f"the atlas {quoted(path)} does not load: {atlas.fault}"
        return Finding(FAULTY_ATLAS, value_at(), message, related=related)

    def judge_absence(self, path: str, file: File) -> Finding | None:
        actual = contents.in_other_case(file, path)
        # A disk that ignores letter case gives the engine the file.
        if actual and file.workspace.is_file(known_project(file).path_of(path)):
            return self.judge_file(actual[0], file) or wrong_case(path, file)
        return self.not_found(path, file)


class RegionId(Text):
    """`judge` checks it, since what it means depends on the key `atlas_key` beside it."""

    def __init__(self, atlas_key: str, regions: Regions | None = None) -> None:
        super().__init__('a region\'s id in double quotes, such as "0x000000000000000d"')
        self._atlas_key = atlas_key
        self.namespace = self._regions = regions

    def resolve(self, context: ValueContext) -> Shape:
        atlas = context.sibling(self._atlas_key)
        return RegionId(self._atlas_key, Regions(atlas)) if isinstance(atlas, str) else self

    def candidates(self, context: ValueContext) -> Iterable[ValueCandidate]:
        regions = self._regions.of(context.file) if self._regions else {}
        return [
            ValueCandidate(id_text(id), id_text(id), label=printable(region.name) or None)
            for id, region in regions.items()
        ]

    def explain(self, context: ValueContext) -> Note | None:
        is_zero = isinstance(context.value, str) and id_from(context.value) == 0
        return Note("No region.") if is_zero else None

    def judge(self, value: Value, atlas_name: Value, file: File) -> Finding | None:
        if not isinstance(value, str):
            finding = POLICY.wrong_type(value, self, file)
            if is_integer(value) and value >= 0:
                finding.fixes = [change_to(id_text(value), safe=True)]
            return finding
        id, atlas = id_from(value), load(file, atlas_name)
        if id is None:
            return self._not_an_id(value, atlas, file)
        if not id or atlas is None or atlas.fault or id in atlas.regions:
            return None
        message = f"{quoted(atlas_name)} has no region with the id {id}"
        return Finding(REGION_NOT_FOUND, value_at(), message)

    def _not_an_id(self, text: str, atlas: Atlas | None, file: File) -> Finding:
        ids = atlas.ids_by_name if atlas else {}
        name = text if text in ids else file.nearest(text, ids)
        size = byte_length(text)
        found = f"{size:,} bytes, over {_MOST_ID_BYTES}" if size > _MOST_ID_BYTES else quoted(text)
        message = f"found {found}; want {self.describe()}"
        if name is None:
            return Finding(BAD_REGION_ID, value_at(), message)
        meant = id_text(ids[name])
        message = f'found {found}; want an id, not a name: that of {quoted(name)} is "{meant}"'
        fix = change_to(meant, safe=name == text)
        return Finding(BAD_REGION_ID, value_at(), message, fixes=[fix])
