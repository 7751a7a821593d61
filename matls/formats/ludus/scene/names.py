"""The names inside a scene: its materials, and the parameters of each program."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from matls.core.answers import Note
from matls.core.findings import ERROR, Finding, Related, Route, Rule, value_at
from matls.core.text import code_span, counted, listed, quoted
from matls.formats.ludus.examples import CLAY, scene
from matls.formats.ludus.scene.state import state_of
from matls.formats.ludus.scene.values import LONGEST_STRING, is_vector
from matls.shapes.policy import shown
from matls.syntax.values import Value, objects_in
from matls.workspace.file import File
from matls.workspace.names import Namespace, Target

_MOST_LISTED = 5

DUPLICATE_NAME = Rule(
    "duplicate-name",
    ERROR,
    "Two materials, two objects, or two parameters of one program have the same name.",
    bad=scene(second=f'"name": "Clay", {CLAY}'),
    good=scene(),
    format="ludus",
)


def repeated_names(file: File, route: Route, noun: str) -> Iterator[Finding]:
    state = state_of(file)
    firsts = state.names(route)
    for index, entry in objects_in(state.at(*route)):
        first = firsts.get(entry.get("name", ""), index)
        if first != index:
            yield Finding(
                DUPLICATE_NAME,
                value_at(*route, index, "name"),
                f"an earlier {noun} is called {quoted(entry['name'])} too",
                related=[Related("first used here", value_at(*route, first, "name"))],
            )


def is_project_name(name: str) -> bool:
    project, _, rest = name.partition("/")
    return bool(project and rest)


def _brief(value: Value, *, nested: bool = False) -> str:
    if type(value) is list and len(value) <= 3 and (not nested or is_vector(value)):
        return f"[{', '.join(_brief(each, nested=True) for each in value)}]"
    return shown(value)


class _Entries(Namespace):
    """The names of the objects in the list at `route`."""

    route: Route

    def names(self, file: File) -> Collection[str]:
        return state_of(file).names(self.route)

    def find(self, file: File, name: str) -> Target | None:
        index = state_of(file).names(self.route).get(name)
        return None if index is None else Target(file.path, (*self.route, index, "name"))

    def entry(self, file: File, name: str) -> dict[str, Value]:
        state = state_of(file)
        entry: dict[str, Value] = state.at(*self.route, state.names(self.route)[name])
        return entry

    def why_not_renamable(self, file: File, name: str) -> str | None:
        siblings = objects_in(state_of(file).at(*self.route))
        if sum(entry.get("name") == name for _, entry in siblings) > 1:
            return f"more than one {self.noun} has that name, so change one by hand first"
        return None

    def refusal(self, file: File, name: str, new_name: str) -> str | None:
        if len(new_name.encode(errors="replace")) > LONGEST_STRING:
            return f"a name holds at most {LONGEST_STRING} bytes"
        return super().refusal(file, name, new_name)


class _Materials(_Entries):
    noun = "material"
    route = ("materials",)

    def not_found(self, file: File, name: str) -> str:
        return f"no material in this file is called {quoted(name)}"

    def detail(self, file: File, name: str) -> str:
        model = self.entry(file, name).get("model")
        return model if type(model) is str and model.isidentifier() else ""

    def describe(self, file: File, name: str, target: Target) -> Note:
        material = self.entry(file, name)
        facts = [
            f"{key} {code_span(_brief(material[key]))}"
            for key in ("model", "base_color", "metallic", "roughness")
            if key in material
        ]
        facts += ["emits light"] if "emission" in material else []
        objects = objects_in(state_of(file).at("objects"))
        wearers = [each.get("name") for _, each in objects if each.get("material") == name]
        some = [code_span(each) for each in wearers[:_MOST_LISTED] if type(each) is str]
        some += [f"{len(wearers) - len(some):,} more"] if len(some) < len(wearers) else []
        use = (
            f"Used by {counted(len(wearers), 'object')}: {listed(some, 'and')}."
            if wearers
            else "No object uses it."
        )
        lines = [f"**material** {code_span(name)}", ", ".join(facts), use]
        return Note("\n\n".join(filter(None, lines)))

    def refusal(self, file: File, name: str, new_name: str) -> str | None:
        if self.entry(file, name).get("model") == "project_brdf" and not is_project_name(new_name):
            return 'a project_brdf material is named "project/name"'
        return super().refusal(file, name, new_name)


MATERIALS = _Materials()


class Parameters(_Entries):
    """Those of one material's program. Only the ones ahead of the index `before` are offered."""

    noun = "parameter"
    icon = "variable"

    def __init__(self, material: int, before: int | None = None) -> None:
        self.route = ("materials", material, "program", "parameters")
        self._before = before

    def names(self, file: File) -> Collection[str]:
        indexes = state_of(file).names(self.route)
        if self._before is None:
            return indexes
        return [name for name, index in indexes.items() if index < self._before]

    def not_found(self, file: File, name: str) -> str:
        return f"this program has no parameter called {quoted(name)}"

    def detail(self, file: File, name: str) -> str:
        members = [each for each in self.entry(file, name).items() if each[0] != "name"]
        return "".join(f"{key} {_brief(value)}" for key, value in members[:1] if key.isidentifier())

    def describe(self, file: File, name: str, target: Target) -> Note:
        formula = self.detail(file, name)
        return Note(f"**parameter** {code_span(name)}" + (formula and f"\n\n{code_span(formula)}"))
