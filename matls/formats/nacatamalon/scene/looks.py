"""Looks: the engine's ready-made lighting and colour steps, and the knobs that they bring."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from matls.core.findings import Finding, Fix, Remove, Set, change_to, value_at
from matls.core.spelling import did_you_mean
from matls.core.text import listed, quoted
from matls.formats.nacatamalon.game.model import Material
from matls.formats.nacatamalon.scene.policy import Particular, old_key
from matls.formats.nacatamalon.scene.rules import BAD_LOOK
from matls.formats.nacatamalon.scene.shapes import ColourList
from matls.shapes import Check, Field, Number, OneOf, Record, ValuePolicy, Variants
from matls.shapes.policy import shown
from matls.syntax.values import Value, member, text_of
from matls.workspace.file import File


class Look(NamedTuple):
    """`slot` is the material's key for it. `renamed` has each field's present name by its old."""

    slot: str
    doc: str
    fields: tuple[Field, ...] = ()
    renamed: tuple[str, str] | None = None


def _number(name: str, default: float, least: float | None, doc: str) -> Field:
    return Field(name, Number(at_least=least), doc, default=str(default))


def _colour(name: str, default: str, doc: str) -> Field:
    return Field(name, ColourList(), doc, default=f"[{default}]")


LOOKS = {
    "toon": Look(
        "lighting",
        "Light falls in flat bands.",
        (
            _number("bands", 2, 1, "How many bands of light there are."),
            _number("shadow", 0.45, 0, "The setting of the shaded band."),
            _number("spot", 0.75, 0, "The setting of the highlight."),
        ),
    ),
    "unlit": Look("lighting", "No light reaches it: the surface shows as it is."),
    "mangaDots": Look(
        "steps",
        "A screen of dots covers the shade.",
        (
            _number("size", 5, 2, "How far apart the dots are."),
            _number("fill", 0.3, 0, "How much of its cell a dot covers."),
            _colour("ink", "0.16, 0.1, 0.26", "The dots' colour."),
        ),
        ("spacing", "size"),
    ),
    "rim": Look(
        "steps",
        "The silhouette lights up.",
        (
            _colour("color", "1, 1, 1", "The rim's colour."),
            _number("power", 4, 0.5, "How closely it keeps to the edge."),
            _number("amount", 0.7, 0, "How strong it is."),
        ),
        ("strength", "amount"),
    ),
    "groundBounce": Look(
        "steps",
        "The ground's colour shines up from below.",
        (
            _colour("color", "1, 0.48, 0.2", "The ground's colour."),
            _number("reach", 1, 0.05, "How far up it reaches."),
            _number("amount", 0.5, 0, "How strong it is."),
            _number("groundY", 0, None, "The height of the ground."),
        ),
    ),
}


class LookIn(Variants, Particular):
    """A look in one slot. Here the engine is strict: it logs what it cannot use."""

    may_be_null = False

    def __init__(self, slot: str) -> None:
        own = {name: look for name, look in LOOKS.items() if look.slot == slot}
        names = OneOf({name: look.doc for name, look in own.items()})
        tag = Field("look", names, "Which look it is.", required=True)
        super().__init__(tag, (), {name: look.fields for name, look in own.items()})
        self._former = {
            name: _former_record(tag, look) for name, look in own.items() if look.renamed
        }

    def compile(self, policy: ValuePolicy) -> Check:
        def check(value: Value, file: File) -> list[Finding] | None:
            name = text_of(member(value, "look"))
            if name not in self.records:
                return [self._refusal(value, name, file)]
            old, new = LOOKS[name].renamed or ("", "")
            if not old or old not in value:
                return policy.check_of(self.records[name])(value, file)
            caveat = ', and the "size" beside it "fill"' * (new == "size" and new in value)
            found = [] if value[old] is None else [old_key((old,), new, value, caveat)]
            return found + (policy.check_of(self._former[name])(value, file) or [])

        return check

    def _refusal(self, value: Value, name: str, file: File) -> Finding:
        choices = listed(map(quoted, self.records))
        if name in LOOKS:
            message = f"{quoted(name)} belongs in {quoted(LOOKS[name].slot)}; want {choices}"
            return Finding(BAD_LOOK, value_at("look"), message)
        if name:
            guess = file.nearest(name, self.records)
            message = f"unknown look {quoted(name)}; want {choices}{did_you_mean(guess)}"
            return Finding(
                BAD_LOOK, value_at("look"), message, fixes=[change_to(guess)] if guess else []
            )
        found = 'an object without a "look"' if type(value) is dict else shown(value)
        fixes = [Fix("Remove it", Remove(), safe=True)] * (value is None)
        if text_of(value) in self.records:
            fixes.append(Fix(f'Change to {{"look": "{value}"}}', Set({"look": value})))
        message = f'found {found}; want {{"look": NAME}}, where NAME is {choices}'
        return Finding(BAD_LOOK, value_at(), message, fixes=fixes)


def _former_record(tag: Field, look: Look) -> Record:
    """The fields as they are read beside the old name."""
    assert look.renamed
    (old, new), fields = look.renamed, {each.name: each for each in look.fields}
    former = {old: fields[new]} | ({"size": fields["fill"]} if new == "size" else {})
    return Record(
        tag, *(Field(name, each.shape, each.doc) for name, each in (fields | former).items())
    )


def looks_in(material: Material, slot: str) -> list[str]:
    """The names of those that the engine keeps."""
    written = material.value.get(slot) if material.family == "mesh3d" else None
    values = [written] if slot == "lighting" else written if type(written) is list else []
    names = (text_of(member(each, "look")) for each in values)
    return [name for name in names if name in LOOKS and LOOKS[name].slot == slot]


def look_knobs(names: tuple[str, ...]) -> Iterator[tuple[str, Field]]:
    """`rimColor` for the first rim's colour, and `rim2Color` for the second's."""
    seen = Counter[str]()
    for name in names:
        seen[name] += 1
        prefix = name + (str(seen[name]) if seen[name] > 1 else "")
        for field in LOOKS[name].fields:
            yield prefix + field.name[0].upper() + field.name[1:], field
