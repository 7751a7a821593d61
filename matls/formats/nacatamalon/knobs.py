"""Knobs and maps: the names, layout and limits that text shaders and graphs share."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from matls.core.findings import ERROR, WARNING, Finding, Where
from matls.core.text import listed, quoted
from matls.formats.nacatamalon.examples import effect, knob, rule, shader
from matls.syntax.glsl import words as glsl_words
from matls.syntax.wgsl import words

# How many numbers each type holds.
TYPES = {"f32": 1, "vec2<f32>": 2, "vec3<f32>": 3, "vec4<f32>": 4}
MOST_BYTES = 256
MOST_MAPS = 4
MAP_NAME = "[a-z][A-Za-z0-9]*"
MAP_NAME_RULE = "a map's name starts with a small letter, and has only letters and digits"
LARGEST_F32 = 3.4028235677973362e38


class Member(NamedTuple):
    type: str
    doc: str


_EVERYWHERE = {
    "time": Member("f32", "Seconds since the game began."),
    "resolution": Member("vec2<f32>", "The game's size in pixels."),
}
# The engine's own members of `mu`, by family. Knobs are laid out after them.
ENGINE_MEMBERS = {
    "sprite2d": _EVERYWHERE,
    "mesh3d": _EVERYWHERE,
    "post": {
        **_EVERYWHERE,
        "progress": Member("f32", "How far a scene transition has gone; 0 outside one."),
        "phase": Member("f32", "Set by a scene transition; 0 outside one."),
    },
}
KEPT_ON_MODELS = ("uvTransformMatrix", "uvTransformOffset")

TOO_MANY_KNOBS = rule(
    "too-many-knobs",
    ERROR,
    """The engine's own values and the knobs must fit in 256 bytes: 15 knobs of four numbers, or 14
    in a post effect. Vectors are aligned, so order matters: a `vec3` leaves a gap that only an
    `f32` straight after it fills.""",
    bad=shader(*(f"// @uniform c{n}: vec4<f32> = 1, 1, 1, 1" for n in range(16)), effect()),
    good=knob("gain: vec4<f32> = 1, 1, 1, 1"),
)
BAD_KNOB_NAME = rule(
    "bad-knob-name",
    ERROR,
    """A knob becomes a member of a WGSL struct, so its name cannot be a keyword, a reserved word
    (`filter`, `smooth`, `target` and many more), or one of the engine's own members. Where there
    is GLSL, as in every graph, GLSL's words (`half`, `input`, `float`) are refused too.""",
    bad=knob("smooth: f32 = 1", "color * mu.smooth"),
    good=knob("softness: f32 = 1", "color * mu.softness"),
)
REPEATED_KNOB = rule(
    "repeated-knob",
    WARNING,
    "One knob is declared twice. The later declaration silently wins.",
    bad=shader("// @uniform gain: f32 = 1", "// @uniform gain: f32 = 2", effect("color * mu.gain")),
    good=knob("gain: f32 = 2"),
)
TOO_MANY_MAPS = rule(
    "too-many-maps",
    ERROR,
    """A shader can read at most four maps. The engine counts every `sampleMap_NAME(` and
    `sampleMapScaled_NAME(` inside a function, even in a comment.""",
    bad=shader(effect(" + ".join(f"sampleMap_{name}(uv)" for name in "abcde"))),
    good=shader(effect(" + ".join(f"sampleMap_{name}(uv)" for name in "abcd"))),
)


def takes(place: str, family: str) -> bool:
    """Whether a material or a chain entry of the family `place` can use a file of `family`."""
    return family == place or (place, family) == ("post", "sprite2d")


def bends_normals(family: str, knobs: Collection[str], maps: Collection[str]) -> bool:
    """This pair turns on normal mapping, so the engine's own code reads the knob."""
    return family == "mesh3d" and "normalStrength" in knobs and "normalMap" in maps


def layout(family: str, knobs: Mapping[str, str]) -> dict[str, range]:
    """The bytes of each member of `mu`, given each knob's type."""
    members = [(name, each.type) for name, each in ENGINE_MEMBERS[family].items()]
    places, end = {}, 0
    for name, type in (*members, *knobs.items()):
        size = 4 * TYPES[type]
        start = end + -end % (16 if size == 12 else size)
        end = start + size
        places[name] = range(start, end)
    return places


def bytes_used(places: Mapping[str, range]) -> int:
    return max(each.stop for each in places.values())


def name_fault(family: str, name: str, *, with_glsl: bool = True) -> str | None:
    if name in ENGINE_MEMBERS[family]:
        return f"the engine already provides mu.{name}"
    if family == "mesh3d" and name in KEPT_ON_MODELS:
        return "on models the engine keeps this name for itself"
    if with_glsl and name.isidentifier() and not name.isascii():
        return "in GLSL a name has only the letters A to Z"
    return words.name_fault(name) or (glsl_words.name_fault(name) if with_glsl else None)


def not_ascii(name: str) -> str | None:
    return None if name.isascii() else "the engine reads only the letters A to Z in this name"


def new_name_fault(family: str, name: str) -> str | None:
    """For a rename, which must leave room for a GLSL half."""
    return name_fault(family, name) or not_ascii(name)


def type_meant(written: str) -> str | None:
    """The engine's spelling of a type that WGSL, GLSL or HLSL spells otherwise."""
    word = "".join(written.lower().split())
    vector = re.fullmatch(r"(?:vec|float)([234])(?:f|<f32>)?", word)
    return f"vec{vector[1]}<f32>" if vector else "f32" if word in ("f32", "float") else None


def tidy_map_name(name: str) -> str | None:
    """`paper_grain` as `paperGrain`."""
    joined = "".join(part[:1].upper() + part[1:] for part in re.split(r"[_ -]", name))
    tidy = joined[:1].lower() + joined[1:]
    return tidy if re.fullmatch(MAP_NAME, tidy) else None


def bad_name(name: str, where: Where, reason: str) -> Finding:
    return Finding(BAD_KNOB_NAME, where, f"a knob cannot be called {quoted(name)}: {reason}")


def overflow(name: str, where: Where, places: Mapping[str, range]) -> Finding:
    message = (
        f"the knob {quoted(name)} does not fit: with the engine's own values the knobs take"
        f" {bytes_used(places):,} bytes, and the limit is {MOST_BYTES}"
    )
    return Finding(TOO_MANY_KNOBS, where, message)


def limit_faults(
    family: str, knobs: Mapping[str, tuple[str, Where]], maps: Sequence[tuple[str, Where]]
) -> Iterator[Finding]:
    """What the engine refuses before it compiles. `knobs` gives each one's type and place."""
    places = layout(family, {name: type for name, (type, _) in knobs.items()})
    if bytes_used(places) > MOST_BYTES:
        name = next(name for name in knobs if places[name].stop > MOST_BYTES)
        yield overflow(name, knobs[name][1], places)
    for name in KEPT_ON_MODELS:
        if name in knobs and (reason := name_fault(family, name)):
            yield bad_name(name, knobs[name][1], reason)
    if len(maps) > MOST_MAPS:
        name, where = maps[MOST_MAPS]
        others = listed((quoted(other) for other, _ in maps[:MOST_MAPS]), "and")
        message = f"the map {quoted(name)} is one too many: {others} take all {MOST_MAPS} places"
        yield Finding(TOO_MANY_MAPS, where, message)


# Three or four numbers from 0 to 1 are most likely a colour, unless their name says otherwise.
_NO_COLOUR = re.compile(
    r"(?i)dir|pos|axis|normal|offset|scale|size|cent|origin|wind|veloc|rect|param"
)


def may_be_colour(name: str) -> bool:
    return not _NO_COLOUR.search(name)
