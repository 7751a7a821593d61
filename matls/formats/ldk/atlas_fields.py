"""Atlas files: an image, and the named rectangles in it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from matls.core.findings import ERROR, Finding, Fix, Place, Related, Route, Rule, Set, value_at
from matls.core.text import Span
from matls.formats.base.checks import checks
from matls.formats.ldk import examples
from matls.formats.ldk.nodes import Children, Members, children
from matls.formats.ldk.numbers import U32_MAX
from matls.formats.ldk.paths import IMAGE_PATH
from matls.formats.ldk.policy import LdkKind, change_to
from matls.shapes import Anything, Check, Field, Number, OneOf, Text, ValuePolicy, rules
from matls.shapes.base import ValueContext, WholeItem
from matls.shapes.policy import shown
from matls.shapes.samples import unused_name
from matls.syntax.tml.scalars import byte_length, is_integer
from matls.syntax.values import Value
from matls.workspace.file import File

ROOT = "texture_atlas"
_MOST_NAME_BYTES = 95

DUPLICATE_REGION = Rule(
    "duplicate-region",
    ERROR,
    "Two regions of an atlas have the same id, or the same name.",
    bad=examples.atlas(1, 1),
    good=examples.atlas(1, 2),
    format="ldk",
)
ID_NOT_ISSUED = Rule(
    "id-not-issued",
    ERROR,
    """`next_id` is the id that an atlas's next new region gets, so every region's id must be below
    it.""",
    bad=examples.atlas(1, 2, next_id=2),
    good=examples.atlas(1, 2, next_id=3),
    format="ldk",
)


class _Array(Anything):
    """A fixed number of integers or of floats. `fault` says what is wrong with their values."""

    def __init__(
        self, description: str, sort: type, length: int, fault: Callable[..., str | None]
    ) -> None:
        super().__init__(description, [])
        self._sort = sort
        self._length = length
        self._fault = fault

    def compile(self, policy: ValuePolicy) -> Check:
        def check(value: Value, file: File) -> list[Finding] | None:
            if type(value) is not list:
                return [policy.wrong_type(value, self, file)]
            if len(value) != self._length:
                message = f"has {len(value):,} of {self._length} values; want {self.describe()}"
                return [Finding(rules.WRONG_LENGTH, value_at(), message)]
            if not isinstance(value[0], self._sort):
                finding = policy.wrong_type(value, self, file)
                meant = [self._sort(each) for each in value if not isinstance(each, str)]
                if meant == value and not self._fault(*meant):
                    finding.fixes = [change_to(meant, safe=True)]
                return [finding]
            fault = self._fault(*value)
            return [Finding(rules.OUT_OF_RANGE, value_at(), fault)] if fault else None

        return check


def _rect_fault(x: int, y: int, width: int, height: int) -> str | None:
    if min(x, y) < 0:
        return f"the corner is at {x}, {y}; neither may be negative"
    if min(width, height) < 1:
        return f"the size is {width} x {height}; want at least 1 x 1"
    return f"the rectangle ends beyond {U32_MAX}" if max(x + width, y + height) > U32_MAX else None


def _pivot_fault(*pivot: float) -> str | None:
    outside = [each for each in pivot if not 0 <= each <= 1]
    return f"{shown(outside[0])} is out of range; want 0.0 to 1.0" if outside else None


def _name_fault(name: str, file: File) -> Finding | None:
    size = byte_length(name)
    if 1 <= size <= _MOST_NAME_BYTES:
        return None
    message = f"the name has {size:,} bytes; want 1 to {_MOST_NAME_BYTES}"
    return Finding(rules.WRONG_LENGTH, value_at(), message)


def _new_region(context: ValueContext) -> Iterator[WholeItem]:
    roots = context.file.value
    id, names = _free_id(roots), [region.get("name") for _, region in regions_in(roots)]
    members = _REGION.sample(context)
    members |= {"id": id, "name": unused_name(members["name"], names)}
    issuing = [Set(id + 1, route=(ROOT, "next_id"))] if "next_id" in roots[ROOT] else []
    yield WholeItem("region", members, settled=["id"], elsewhere=issuing)


def _free_id(roots: Value) -> int:
    """An id is never issued twice, so the gaps below `next_id` are not free."""
    ids = (region.get("id") for _, region in regions_in(roots))
    after, next_id = [each + 1 for each in ids if is_integer(each)], roots[ROOT].get("next_id")
    return int(max([*after, next_id if is_integer(next_id) else 1]))


_ID = Number(integer=True, at_least=1)
_NAME = Text(f"a name of 1 to {_MOST_NAME_BYTES} bytes, in double quotes", _name_fault)
_RECT = _Array("four whole numbers: x, y, width, height", int, 4, _rect_fault)
_PIVOT = _Array("two numbers from 0.0 to 1.0, each with its point", float, 2, _pivot_fault)
_REGION = Members(
    Field("id", _ID, "What materials call the region. Unique, and below `next_id`.", required=True),
    Field(
        "name",
        _NAME,
        "What people call the region. Unique in the atlas.",
        required=True,
        example="idle",
    ),
    Field(
        "rect",
        _RECT,
        "The region's corner and size, in pixels.",
        required=True,
        example=[0, 0, 16, 16],
    ),
    Field(
        "pivot",
        _PIVOT,
        "The region's origin, as a share of its size.",
        required=True,
        example=[0.5, 0.5],
    ),
    items=_new_region,
)
_ATLAS = Members(
    Field("version", OneOf({1: "The only version."}), "The format's version.", required=True),
    Field("texture", IMAGE_PATH, 'The image that the regions are in, or `""`.', required=True),
    Field("next_id", _ID, "The id that the next new region gets.", required=True),
    Field("regions", Children(_REGION), "The regions. There may be none.", required=True),
)


class _AtlasFile(Members):
    def compile(self, policy: ValuePolicy) -> Check:
        def check(roots: Value, file: File) -> list[Finding] | None:
            if next(iter(roots), None) != ROOT:
                message = f'the file does not open with "{ROOT}:"'
                return [Finding(rules.MISSING_FIELD, value_at(), message)]
            return [each.below(ROOT) for each in policy.check_of(_ATLAS)(roots[ROOT], file) or ()]

        return check


def regions_in(roots: Value) -> Iterator[tuple[Route, Value]]:
    atlas = roots.get(ROOT) if roots else None
    for step, region in children(atlas, "regions") if type(atlas) is dict else ():
        yield (ROOT, "regions", step), region


@checks(DUPLICATE_REGION, ID_NOT_ISSUED, when=ROOT)
def _ids_and_names(roots: Value, file: File) -> Iterator[Finding]:
    next_id = roots[ROOT].get("next_id")
    seen: dict[tuple[str, Value], Route] = {}
    free = _free_id(roots)
    for route, region in regions_in(roots):
        for key in ("id", "name"):
            value, here = region.get(key), (*route, key)
            if not isinstance(value, int | str):
                continue
            first = seen.setdefault((key, value), here)
            if first != here:
                message = f"another region has the {key} {shown(value)}; each needs its own"
                related = [Related("first used here", Place(first))]
                edits = Set(free), Set(free + 1, route=(ROOT, "next_id"))
                fixes = [Fix(f"Give it the id {free}", *edits, on_request=True)] * (key == "id")
                yield Finding(DUPLICATE_REGION, Place(here), message, related=related, fixes=fixes)
            elif is_integer(value) and is_integer(next_id) and value >= next_id:
                message = f"{shown(value)} is not below next_id, which is {next_id}; raise next_id"
                related = [Related("next_id is here", value_at(ROOT, "next_id"))]
                fix = Fix(f"Raise next_id to {free}", Set(free, route=(ROOT, "next_id")))
                yield Finding(ID_NOT_ISSUED, Place(here), message, related=related, fixes=[fix])


class AtlasText(LdkKind):
    """An atlas by itself, as the materials that use it have it checked."""

    def __init__(self, starters: Mapping[str, str]) -> None:
        shape = _AtlasFile(Field(ROOT, _ATLAS, "The file's first node.", required=True))
        super().__init__("atlas", shape, starters, nul_ends_text=True, checks=[_ids_and_names])


_TEXT = AtlasText({})


class Region(NamedTuple):
    name: str
    rect: Sequence[int]
    id_route: Route

    @property
    def crop(self) -> tuple[int, int, int, int] | None:
        rect = self.rect
        return (int(rect[0]), int(rect[1]), int(rect[2]), int(rect[3])) if rect else None


class Atlas(NamedTuple):
    """`fault` is why the engine refuses it, and `fault_span` where."""

    regions: dict[int, Region]
    ids_by_name: dict[str, int]
    image: str = ""
    fault: str | None = None
    fault_span: Span | None = None


def read_atlas(file: File) -> Atlas:
    """As much as can be made out, for the materials that use it. Raises Unreadable."""
    errors = [each for each in _TEXT.check(file) if each.severity == ERROR]
    roots = file.document.root.value if file.document and file.document.root else file.value
    regions: dict[int, Region] = {}
    for route, region in regions_in(roots):
        id, name, rect = region.get("id"), region.get("name"), region.get("rect")
        if is_integer(id) and id > 0:
            is_sound = type(rect) is list and len(rect) == 4 and is_integer(rect[0])
            found = Region(
                name if type(name) is str else "", rect if is_sound else (), (*route, "id")
            )
            regions.setdefault(int(id), found)
    image = dict(children(roots)).get(ROOT, {}).get("texture")
    ids = {region.name: id for id, region in regions.items()}
    atlas = Atlas(regions, ids, image if type(image) is str else "")
    if not errors:
        return atlas
    first = errors[0]
    return atlas._replace(
        fault=f"{first.path}: {first.message}" if first.path else first.message,
        fault_span=first.where if isinstance(first.where, Span) else None,
    )
