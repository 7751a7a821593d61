"""`veduta.json`: the project's manifest."""

from __future__ import annotations

import re
from collections.abc import Iterator

from matls.core.findings import ERROR, Finding, Fix, Related, Remove, Rule, Set, change_to, value_at
from matls.core.text import quoted
from matls.formats.base.checks import checks
from matls.formats.veduta.examples import manifest
from matls.formats.veduta.policy import Unsigned
from matls.formats.veduta.source import SourceKind
from matls.formats.veduta.spelling import BAD_PATH, bad_path, is_name, path_fault, valid_name
from matls.shapes import Field, ListOf, Number, Text
from matls.shapes.policy import shown
from matls.shapes.rules import FIELD_NOT_ALLOWED, OUT_OF_RANGE
from matls.syntax.values import UNKNOWN, Value, float32, is_number
from matls.workspace.file import File

_NUMBER = r"(0|[1-9][0-9]{0,9})"
_IDS = r"[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*"
_VERSION = rf"v{_NUMBER}\.{_NUMBER}\.{_NUMBER}(?:-{_IDS})?(?:\+{_IDS})?"
_LONGEST_TITLE = 64
_FOLDERS = {"assets": "assets", "cooked": "assets/.cooked"}
_SUFFIXES = {"icon": ".png", "script": ".lua"}

BAD_SETTING = Rule(
    "bad-setting",
    ERROR,
    """A text in `veduta.json` is not in the form that its field takes: the engine's version, the
    title or an invariant. The message gives the form.""",
    bad=manifest(engine="2.0"),
    good=manifest(),
    format="veduta",
)


def _bad(message: str, *fixes: Fix) -> Finding:
    return Finding(BAD_SETTING, value_at(), message, fixes=fixes)


def _is_version(text: str) -> bool:
    match = re.fullmatch(_VERSION, text)
    return match is not None and all(int(number) < 2**32 for number in match.groups())


def _valid_version(text: str, file: File) -> Finding | None:
    if _is_version(text):
        return None
    fixes = [Fix('Add the "v"', Set("v" + text), safe=True)] if _is_version("v" + text) else []
    return _bad(f'{quoted(text)} is not a version like "v2.0.0" or "v2.0.0-rc.11"', *fixes)


def _valid_title(text: str, file: File) -> Finding | None:
    if len(text) > _LONGEST_TITLE:
        return _bad(f"{len(text)} characters; at most {_LONGEST_TITLE}")
    return (
        None if text.isprintable() else _bad(f"{quoted(text)} has a character that cannot be shown")
    )


def _valid_folder(path: str, file: File) -> Finding | None:
    fault = path_fault(path)
    return bad_path(path, fault) if fault else None


def _valid_entry(path: str, file: File) -> Finding | None:
    if path == "." or (path.startswith("./") and not path_fault(path[2:])):
        return None
    message = f'{quoted(path)} must be "." or "./" and a clean path, like "./cmd/game"'
    fixes = [] if path_fault(path) else [change_to(f"./{path}")]
    return Finding(BAD_PATH, value_at(), message, fixes=fixes)


def _valid_invariant(text: str, file: File) -> Finding | None:
    name, colon, argument = text.partition(":")
    if name == "entity_count_max":
        digits = re.fullmatch(r"0*([0-9]{1,10})", argument)
        valid, form = digits and 1 <= int(digits[1]) < 2**31, '"entity_count_max:N", N from 1'
    elif name == "no_overlap":
        tags = argument.split(",")
        valid, form = len(tags) == 2 and all(map(is_name, tags)), '"no_overlap:name,name"'
    else:
        valid, form = not colon and bool(is_name(name)), 'a plain name, like "finite_positions"'
    return None if valid else _bad(f"invariant {quoted(text)} must be {form}")


_NAME = Text("a name", valid_name)
_RESOLUTION = ListOf(
    Number(integer=True, at_least=1, at_most=8192),
    exactly=2,
    length_message="must be [width, height]",
)
_FOLDER = Text("a relative path", _valid_folder)


_FIELDS = (
    Field("name", _NAME, "The project's name.", required=True),
    Field(
        "engine",
        Text('a version, like "v2.0.0"', _valid_version),
        "The engine version that the project was made with.",
        required=True,
    ),
    Field(
        "title", Text("up to 64 printable characters", _valid_title), "The name that players see."
    ),
    Field("icon", Text("a relative path to a .png"), "The game's icon."),
    Field("assets", _FOLDER, "The folder of the sources.", default=_FOLDERS["assets"]),
    Field("cooked", _FOLDER, "The folder that builds are written to.", default=_FOLDERS["cooked"]),
    Field(
        "script",
        Text("a relative path to a .lua"),
        "The main script of a Lua game. Not with `entry`.",
        offered=lambda project: not project.get("entry"),
    ),
    Field(
        "entry",
        Text('"." or "./" and a relative path', _valid_entry),
        "The main package of a Go game. Not with `script`.",
        offered=lambda project: not project.get("script"),
    ),
    Field(
        "api",
        Number(integer=True, at_least=1, at_most=65536),
        "The version of the Lua interface. Only with `script`.",
        offered=lambda project: project.get("script"),
    ),
    Field("resolution", _RESOLUTION, "The game's `[width, height]`, in pixels."),
    Field("inspect_resolution", _RESOLUTION, "The `[width, height]` of inspection renders."),
    Field("tick_rate", Number(integer=True, at_least=1, at_most=1000), "Updates a second."),
    Field("default_scene", _NAME, "The scene to start in."),
    Field("default_world", _NAME, "The world to start in."),
    Field("default_seed", Unsigned(), "The seed of the game's random numbers."),
    Field(
        "invariants",
        ListOf(Text("a name, entity_count_max:N or no_overlap:name,name", _valid_invariant)),
        "Conditions that must hold while the game runs, each given once.",
    ),
    Field(
        "bounds",
        ListOf(
            ListOf(Number(), exactly=3, length_message="must be [x, y, z]"),
            exactly=2,
            length_message="must be [[min x, y, z], [max x, y, z]]",
        ),
        "The lowest and the highest corner of the space that entities must stay in.",
    ),
)


@checks(BAD_PATH)
def _paths(project: Value, file: File) -> Iterator[Finding]:
    assets, cooked = (project.get(key) or default for key, default in _FOLDERS.items())
    if type(assets) is str and assets == cooked:
        yield Finding(BAD_PATH, value_at("cooked"), 'must differ from "assets"')
    for key, suffix in _SUFFIXES.items():
        path = project.get(key)
        if type(path) is str:
            if finding := _valid_folder(path, file):
                yield finding.below(key)
            if not path.endswith(suffix):
                yield Finding(BAD_PATH, value_at(key), f"path {quoted(path)} must end in {suffix}")


@checks(FIELD_NOT_ALLOWED)
def _one_language(project: Value, file: File) -> Iterator[Finding]:
    has_script = bool(project.get("script"))
    key = "entry" if has_script else "api"
    if project.get(key) not in (None, UNKNOWN):
        message = 'not allowed beside "script"' if has_script else 'only allowed beside "script"'
        fix = Fix(f'Remove "{key}"', Remove())
        yield Finding(FIELD_NOT_ALLOWED, value_at(key), message, fixes=[fix], hides=[(key,)])


@checks(BAD_SETTING, when="invariants")
def _repeated_invariants(project: Value, file: File) -> Iterator[Finding]:
    first: dict[str, int] = {}
    for index, text in (
        enumerate(project["invariants"]) if type(project["invariants"]) is list else ()
    ):
        if type(text) is str and first.setdefault(text, index) != index:
            yield Finding(
                BAD_SETTING,
                value_at("invariants", index),
                f"invariant {quoted(text)} is given twice",
                related=[Related("first given here", value_at("invariants", first[text]))],
                fixes=[Fix("Remove the repeat", Remove(), safe=True)],
            )


@checks(OUT_OF_RANGE, when="bounds")
def _inverted_bounds(project: Value, file: File) -> Iterator[Finding]:
    corners = project["bounds"]
    if type(corners) is list and all(type(corner) is list for corner in corners):
        for axis, (low, high) in enumerate(zip(*corners, strict=True)):
            if is_number(low) and is_number(high) and float32(high) <= float32(low):
                message = f"{shown(high)} must be greater than {shown(low)}, the other corner's"
                yield Finding(OUT_OF_RANGE, value_at("bounds", 1, axis), message)


PROJECT = SourceKind(
    "project",
    *_FIELDS,
    starter='  "name": "${1:game}",\n  "engine": "${2:v2.0.0}"',
    checks=[_paths, _one_language, _repeated_invariants, _inverted_bounds],
)
