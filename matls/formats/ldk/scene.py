"""The materials that scenes and prefabs bind to meshes. The rest of a scene is left alone."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import count

from matls.core.findings import ERROR, Finding, Related, Route, Rule, Step, value_at
from matls.formats.ldk import examples, ignored_keys
from matls.formats.ldk.fields import KEYS, TYPE
from matls.formats.ldk.material import MATERIAL_SHAPE, HoldsMaterials
from matls.formats.ldk.material_files import MATERIAL_PATH
from matls.formats.ldk.nodes import Children, Members, children
from matls.formats.ldk.numbers import U32_MAX
from matls.formats.ldk.policy import POLICY, TmlNode, is_entry, missing
from matls.shapes import Check, Field, Number, OneOf, Shape, ValueContext, ValuePolicy
from matls.shapes.base import WholeItem
from matls.shapes.samples import sample_of
from matls.syntax.values import Value
from matls.workspace.file import File

_ROOTS = ("scene", "prefab")
_ASSET = "material_asset"
_LIST = "materials"


def _bound(*slots: int) -> list[str]:
    return [f"{_LIST}:", *(line for n in slots for line in (f"  - slot: {n}", f"    {TYPE}: 4"))]


DUPLICATE_SLOT = Rule(
    "duplicate-slot",
    ERROR,
    """Two of a mesh's materials are bound to the same slot. The engine drops the second, and those
    after it.""",
    bad=examples.scene(*_bound(0, 0)),
    good=examples.scene(*_bound(0, 1)),
    format="ldk",
)

_MESH_SOURCES = OneOf(
    {4294967292: "Draws a mesh.", 4294967288: "Draws many instances of a mesh."},
    labels={4294967292: "mesh source", 4294967288: "instanced mesh source"},
)
_SLOT = Field(
    "slot",
    Number(integer=True, at_least=0, at_most=U32_MAX),
    "Which of the mesh's materials this is, counted from 0. Each is bound once.",
    required=True,
)
_ASSET_FIELD = Field(
    _ASSET,
    MATERIAL_PATH,
    "A material file. Without it, the keys of a material may stand here instead.",
)


class _Binding(Members):
    """A node that takes a material's keys besides its own."""

    def field(self, key: str) -> Field | None:
        return super().field(key) or KEYS.get(key)

    def fields(self, context: ValueContext) -> Iterable[Field]:
        node = context.value if isinstance(context.value, dict) else {}
        if _LIST in node:
            return ()
        if _ASSET in node or TYPE in node:
            required = [each for each in self.declared.values() if each.required]
            return required if _ASSET in node else [*required, *MATERIAL_SHAPE.fields(context)]
        return [*self.declared.values(), KEYS[TYPE]]


_COMPONENT_TYPE = Field("type", _MESH_SOURCES, "Only these two components have materials.")
_OTHER_COMPONENT = Members()
_UNTYPED_COMPONENT = Members(_COMPONENT_TYPE)


class _Component(Members):
    def resolve(self, context: ValueContext) -> Shape:
        type_ = context.child("type").value
        if _MESH_SOURCES.has(type_):
            return self
        return _OTHER_COMPONENT if isinstance(type_, int) else _UNTYPED_COMPONENT


def _new_binding(context: ValueContext) -> Iterator[WholeItem]:
    taken = [each.get("slot") for _, each in children(context.parent and context.parent.value)]
    slot = next(each for each in count() if each not in taken)
    yield WholeItem("binding", {"slot": slot, _ASSET: sample_of(MATERIAL_PATH, context)})


_BINDINGS = Field(
    _LIST,
    Children(_Binding(_SLOT, _ASSET_FIELD, items=_new_binding)),
    "A material for each slot of the mesh. Without it, the keys beside it are those of slot 0.",
)
_COMPONENT = _Component(
    _COMPONENT_TYPE, Field("fields", _Binding(_ASSET_FIELD, _BINDINGS), "The component's settings.")
)
_ENTITY = Members(Field("components", Children(_COMPONENT), "What the entity is made of."))
_SCENE = Members(Field("entities", Children(_ENTITY), "The things in the scene."))


class _SceneFile(Members):
    def compile(self, policy: ValuePolicy) -> Check:
        def check(roots: Value, file: File) -> list[Finding]:
            return [
                finding.below(*route)
                for route, fields in _mesh_fields(roots)
                for finding in _judge_fields(fields, route, file)
            ]

        return check


def _mesh_fields(roots: Value) -> Iterator[tuple[Route, TmlNode]]:
    root = next((name for name in roots if name in _ROOTS), None)
    for entity_step, entity in children(roots[root], "entities") if root else ():
        for step, component in children(entity, "components"):
            fields = component.get("fields")
            if _MESH_SOURCES.has(component.get("type")) and type(fields) is dict:
                yield (str(root), "entities", entity_step, "components", step, "fields"), fields


def _judge_fields(fields: TmlNode, route: Route, file: File) -> Iterator[Finding]:
    if type(fields.get(_LIST)) is not dict:
        yield from _judge_binding(fields, file)
        return
    for key in _material_keys(fields):
        yield ignored_keys.ignored(key, f"the bindings under {_LIST} are used instead")
    owners: dict[int, Step] = {}
    for step, binding in children(fields, _LIST):
        found = _judge_slot(binding, file)
        if not found and (owner := owners.setdefault(binding["slot"], step)) != step:
            message = f"slot {binding['slot']} already has a material; bind each slot once"
            related = [Related("first bound here", value_at(*route, _LIST, owner, "slot"))]
            found = [Finding(DUPLICATE_SLOT, value_at("slot"), message, related=related)]
        for finding in (*found, *_judge_binding(binding, file)):
            yield finding.below(_LIST, step)


def _judge_slot(binding: TmlNode, file: File) -> list[Finding]:
    if not is_entry(binding, "slot"):
        return [missing(_SLOT, binding, ["slot", _ASSET, *KEYS], file)]
    return [
        each.below("slot") for each in POLICY.check_of(_SLOT.shape)(binding["slot"], file) or ()
    ]


def _material_keys(node: TmlNode) -> dict[Value, Value]:
    return {key: value for key, value in node.items() if str(key).startswith(ignored_keys.PREFIX)}


def _judge_binding(binding: TmlNode, file: File) -> Iterator[Finding]:
    keys = _material_keys(binding)
    if is_entry(keys, _ASSET):
        faults = POLICY.check_of(MATERIAL_PATH)(keys.pop(_ASSET), file) or ()
        yield from (each.below(_ASSET) for each in faults)
        yield from (ignored_keys.ignored(key, f"{_ASSET} is used instead") for key in keys)
        return
    if _ASSET in keys:
        yield ignored_keys.without_value(_ASSET, keys)
        del keys[_ASSET]
    if is_entry(keys, TYPE):
        yield from MATERIAL_SHAPE.judge(keys, file, [_ASSET]) or ()
        return
    for key, value in keys.items():
        if key not in KEYS:
            yield ignored_keys.unknown(key, keys, file, [_ASSET])
        elif type(value) is dict:
            yield ignored_keys.without_value(key, keys)
        else:
            yield ignored_keys.ignored(key, f"there is no {TYPE} beside it")


SCENE = HoldsMaterials(
    "scene or prefab",
    _SceneFile(*(Field(name, _SCENE, f"The top node of a {name}.") for name in _ROOTS)),
    {},
    nul_ends_text=True,
)
