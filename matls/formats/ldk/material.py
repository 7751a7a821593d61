"""A material's rules, which hold in a file of its own and inside a scene."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from matls.core.findings import (
    ERROR,
    WARNING,
    Finding,
    Fix,
    RenameKey,
    Rule,
    Set,
    TextEdit,
    key_at,
    value_at,
)
from matls.core.text import Span, quoted
from matls.formats.base.checks import checks
from matls.formats.base.unused import UNUSED_MATERIAL, unused_material
from matls.formats.ldk import examples, ignored_keys
from matls.formats.ldk.assets import IMAGES
from matls.formats.ldk.fields import (
    ALBEDO,
    ALL,
    ALPHA_MODE,
    COLOR,
    CUTOFF,
    CUTOUT,
    KEYS,
    TEXTURE_SLOTS,
    TEXTURED,
    TYPE,
    TYPES,
    type_names,
)
from matls.formats.ldk.nodes import Members
from matls.formats.ldk.numbers import Real, colour_from
from matls.formats.ldk.policy import POLICY, LdkKind, TmlNode, is_entry, missing
from matls.formats.ldk.regions import RegionId
from matls.formats.ldk.run_tree import project_of
from matls.shapes import Anything, Check, Field, ValueContext, ValuePolicy
from matls.shapes.containers import absorb
from matls.syntax.tml.scalars import is_integer
from matls.syntax.values import Faulty, Value
from matls.workspace.file import File

ROOT = "material"

BAD_ROOT = Rule(
    "bad-root",
    ERROR,
    "A material file has one node at the top level, and that is named `material`.",
    bad={"stone.material": "Material:\n  material_type: 4\n"},
    good={"stone.material": "material:\n  material_type: 4\n"},
    format="ldk",
)
NEEDS_TEXTURED_TYPE = Rule(
    "needs-textured-type",
    ERROR,
    """Cutout (alpha mode 1) and an atlas in slot 0 work on the albedo image, which only types 1
    and 2 have.""",
    bad=examples.material(4, "material_alpha_mode: 1"),
    good=examples.material(4, "material_alpha_mode: 2"),
    format="ldk",
)
NO_ALBEDO = Rule(
    "no-albedo",
    WARNING,
    """A material of a textured type has neither an image nor an atlas in slot 0. Types 3 and 4 are
    the ones for a plain colour.""",
    bad=examples.material(2),
    good=examples.textured(examples.ALBEDO),
    format="ldk",
)

_FIRST_ATLAS = TEXTURE_SLOTS[0].atlas
_ATLAS_OF_REGION = {slot.region: slot.atlas for slot in TEXTURE_SLOTS}
_ATLAS_KEYS = {*_ATLAS_OF_REGION, *_ATLAS_OF_REGION.values()}
_check_nothing = POLICY.check_of(Anything())
_check_cutoff = POLICY.check_of(Real(at_least=0, at_most=1))


class MaterialShape(Members):
    """The node that holds a material's keys."""

    def __init__(self) -> None:
        super().__init__(*KEYS.values())
        self._checks: dict[int, dict[Value, Check]] = {}

    def fields(self, context: ValueContext) -> Iterable[Field]:
        node = context.value if isinstance(context.value, dict) else {}
        types = {node[TYPE]} if TYPES.has(node.get(TYPE)) else set(ALL)
        return [
            key
            for name, key in KEYS.items()
            if types.issubset(TEXTURED if name == _FIRST_ATLAS else key.read_for)
            and (name not in _ATLAS_OF_REGION or is_entry(node, _ATLAS_OF_REGION[name]))
        ]

    def compile(self, policy: ValuePolicy) -> Check:
        return self.judge

    def judge(self, node: Value, file: File, more: Collection[str] = ()) -> list[Finding] | None:
        """`more` are the keys that the node may take besides, for suggestions."""
        type_ = node.get(TYPE)
        if not is_integer(type_) or type_ not in ALL:
            return _type_fault(node, file)
        checks = self._checks.get(type_) or self._checks_for(type_)
        found = None
        for key, value in node.items():
            if key not in checks or type(value) is dict:
                found = found or []
                found.append(_passed_over(key, node, file, more))
            elif faults := checks[key](value, file):
                found = absorb(found, faults, node, key)
        across = _albedo(node) if type_ in TEXTURED and not _has_image(node, ALBEDO) else []
        if ALPHA_MODE in node or CUTOFF in node:
            across += _alpha(node, file)
        if not _ATLAS_KEYS.isdisjoint(node):
            across += _atlases(node, file)
        return found + across if found else across

    def _checks_for(self, type_: int) -> dict[Value, Check]:
        checks = self._checks[type_] = {
            name: _check_nothing if name in _ATLAS_OF_REGION else POLICY.check_of(key.shape)
            for name, key in KEYS.items()
            if type_ in key.read_for
        }
        if type_ not in TEXTURED:
            checks[_FIRST_ATLAS] = lambda value, file: [_needs_image("an atlas in slot 0", type_)]
        return checks


def _type_fault(node: TmlNode, file: File) -> list[Finding]:
    if is_entry(node, TYPE):
        return absorb(None, POLICY.check_of(TYPES)(node[TYPE], file) or [], node, TYPE)
    likely = 2 if ALBEDO in node or _FIRST_ATLAS in node else 4
    return [missing(KEYS[TYPE], node, KEYS, file, [ignored_keys.setting(TYPE, likely)])]


def _passed_over(key: str | int, node: TmlNode, file: File, more: Collection[str]) -> Finding:
    if isinstance(key, int) or key not in KEYS:
        return ignored_keys.unknown(key, node, file, more)
    if type(node[key]) is dict:
        return ignored_keys.without_value(key, node)
    readers = type_names(KEYS[key].read_for)
    reason = f"type {type_names((int(node[TYPE]),))} does not read it; only {readers} do"
    return ignored_keys.ignored(key, reason)


def _needs_image(what: str, type_: int) -> Finding:
    message = (
        f"{what} needs a textured type, and this is {type_names((int(type_),))};"
        f" the textured types are {type_names(TEXTURED)}"
    )
    fixes = [_retyping(type_ - 2)] if type_ - 2 in TEXTURED else []
    return Finding(NEEDS_TEXTURED_TYPE, value_at(), message, fixes=fixes)


def _retyping(type_: int) -> Fix:
    return Fix(f"Change the type to {type_names((type_,))}", Set(type_, TYPE), on_request=True)


def _has_image(node: TmlNode, key: str) -> bool:
    value = node.get(key, "")
    return value != "" and type(value) is not dict


def _albedo(node: TmlNode) -> list[Finding]:
    if is_entry(node, _FIRST_ATLAS):
        return []
    message = (
        f"type {type_names((int(node[TYPE]),))} has no image to show; name one in {ALBEDO},"
        f" or use type {node[TYPE] + 2} for a plain colour"
    )
    place = value_at(ALBEDO if is_entry(node, ALBEDO) else TYPE)
    return [Finding(NO_ALBEDO, place, message, fixes=[_retyping(node[TYPE] + 2)])]


def _alpha(node: TmlNode, file: File) -> Iterator[Finding]:
    mode = node[ALPHA_MODE] if is_entry(node, ALPHA_MODE) else 0
    is_textured = node[TYPE] in TEXTURED
    if mode == CUTOUT and not is_textured:
        yield _needs_image("cutout", node[TYPE]).below(ALPHA_MODE)
    if not is_entry(node, CUTOFF) or Faulty in (type(mode), type(node[CUTOFF])):
        return
    if mode == CUTOUT:
        yield from (each.below(CUTOFF) for each in _check_cutoff(node[CUTOFF], file) or ())
    else:
        would_load = is_textured and not _check_cutoff(node[CUTOFF], file)
        fixes = [ignored_keys.setting(ALPHA_MODE, CUTOUT)] if would_load else []
        yield ignored_keys.ignored(CUTOFF, f"a cutoff needs {ALPHA_MODE}: 1 (cutout)", *fixes)


def _atlases(node: TmlNode, file: File) -> Iterator[Finding]:
    for image, atlas, region in TEXTURE_SLOTS:
        if atlas in node and is_entry(node, atlas):
            is_read = node[TYPE] in KEYS[image].read_for
            if is_read and type(node.get(image)) is str and node[image]:
                yield ignored_keys.ignored(image, f"{atlas} replaces this image")
            shape = KEYS[region].shape
            assert isinstance(shape, RegionId)
            if is_entry(node, region) and (fault := shape.judge(node[region], node[atlas], file)):
                yield fault.below(region)
        elif region in node and is_entry(node, region):
            yield ignored_keys.ignored(region, f"a region needs an atlas, in {atlas}")


MATERIAL_SHAPE = MaterialShape()


class _MaterialFile(Members):
    def compile(self, policy: ValuePolicy) -> Check:
        def check(roots: Value, file: File) -> list[Finding] | None:
            if len(roots) != 1 or ROOT not in roots:
                return [_root_fault(list(roots))]
            found = MATERIAL_SHAPE.judge(roots[ROOT], file)
            return found and [each.below(ROOT) for each in found]

        return check


def _root_fault(names: Sequence[str]) -> Finding:
    if not names:
        return Finding(BAD_ROOT, value_at(), f'the file is empty; want "{ROOT}:" and its keys')
    if len(names) > 1:
        message = (
            f'{quoted(names[0])} is already at the top level; want only one node there, "{ROOT}"'
        )
        return Finding(BAD_ROOT, key_at(names[1]), message)
    fix = Fix(f'Change to "{ROOT}"', RenameKey(ROOT), safe=names[0].lower() == ROOT)
    message = f'the top node is {quoted(names[0])}; want "{ROOT}"'
    return Finding(BAD_ROOT, key_at(names[0]), message, fixes=[fix])


class HoldsMaterials(LdkKind):
    def refine(self, finding: Finding, data: bytes) -> None:
        if finding.rule is ignored_keys.KEY_WITHOUT_VALUE and finding.path == COLOR:
            _rescue_colour(finding, data)


def _rescue_colour(finding: Finding, data: bytes) -> None:
    """A colour written as on the web is a comment, which only the text still has."""
    assert isinstance(finding.where, Span)
    comment = re.compile(rb" *: *(#\w+)").match(data, finding.where.end)
    if comment and (colour := colour_from(comment[1].decode())) is not None:
        finding.message = f'ignored: "#" starts a comment, so it has no value; write {colour.text}'
        edit = TextEdit(Span(*comment.span(1)), colour.text)
        finding.fixes = [Fix(f"Change to {colour.text}", edit)]


@checks(UNUSED_MATERIAL)
def _unused(roots: Value, file: File) -> Iterator[Finding]:
    if tree := project_of(file):
        # All the paths in a run tree are in one index, whatever they name.
        yield from unused_material(file, IMAGES, tree.name_of(file.path))


MATERIAL = HoldsMaterials(
    "material",
    _MaterialFile(Field(ROOT, MATERIAL_SHAPE, "The file's one top node.", required=True)),
    {
        "LDK textured material": f'{ROOT}:\n  {TYPE}: 2\n  {ALBEDO}: "$1"\n',
        "LDK plain material": f"{ROOT}:\n  {TYPE}: 4\n  {COLOR}: ${{1:0xffffffff}}\n",
    },
    nul_ends_text=False,
    checks=[_unused],
)
