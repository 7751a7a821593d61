"""The ways in which a game has one file built: materials add knobs, and chains take sprites'."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from matls.core.text import quoted
from matls.formats.nacatamalon import knobs
from matls.formats.nacatamalon.game import index
from matls.formats.nacatamalon.shader import names
from matls.formats.nacatamalon.shader.preambles import PREAMBLES
from matls.formats.nacatamalon.shader.source import Source


def builds_of(source: Source) -> list[Source]:
    """None at all while the game is still being read.

    Only the knobs that the code reads can change the verdict, so most files need no scene. One
    that some users add counts for all: the others get the finding.
    """
    undeclared = source.knobs_read - source.members.keys()
    needs_post = source.family == "sprite2d" and _needs_post(source) and not post_obstacle(source)
    if not (undeclared or needs_post):
        return [source]
    known = source.file.workspace.memo(index.uses_of, source.file.path)
    if known is None:
        return []
    uses = {use: user for use, user in known.items() if knobs.takes(use.family, source.family)}
    ever_added = {name: type for use in uses for name, type in use.knobs if name in undeclared}
    builds: dict[object, Source] = {}
    for use, user in uses.items():
        family = use.family if needs_post else source.family
        added = ever_added | {name: type for name, type in use.knobs if name in undeclared}
        added = {name: added[name] for name in added if name not in knobs.ENGINE_MEMBERS[family]}
        if (key := (family, *added.items())) not in builds:
            builds[key] = source.built_as(family, added, user)
    # A name that the struct cannot have is the scene's fault, and is reported there.
    return [each for each in builds.values() if _has_sound_names(each)] if builds else [source]


def _has_sound_names(source: Source) -> bool:
    with_glsl = source.glsl is not None
    return not any(knobs.name_fault(source.family, n, with_glsl=with_glsl) for n in source.added)


def _needs_post(source: Source) -> bool:
    members = knobs.ENGINE_MEMBERS["post"].keys() - source.members.keys()
    return bool(members & source.knobs_read or _used_only_in(source, "post", "sprite2d"))


def _used_only_in(source: Source, family: str, other: str) -> list[str]:
    """The engine's names that the code uses, which the one family has and the other lacks."""
    wgsl, glsl = source.wgsl, source.glsl
    wanted = PREAMBLES[family].declarations.keys() - PREAMBLES[other].declarations.keys()
    outer = (wanted & wgsl.words) - wgsl.by_name.keys()
    functions = wgsl.kept if outer else ()
    used = [use.name for each in functions for use in wgsl.outer_uses(each, outer)]
    if glsl:
        from matls.formats.nacatamalon.shader.glsl.preambles import fixed_names
        from matls.syntax.glsl.webgl import DECLARATION

        wanted = fixed_names(family, "effect").keys() - fixed_names(other, "effect").keys()
        # GLSL's scopes are not followed, and a single letter is most likely the file's own.
        own = {name.decode() for _, name in re.findall(DECLARATION, glsl.code)}
        used += sorted(name for name in (wanted & glsl.words) - own if len(name) > 1)
    return used


def lacking_in_post(maps: Collection[str], sprite_names: Sequence[str]) -> str | None:
    if maps:
        return f"it reads the map {quoted(next(iter(maps)))}, and post effects have no maps"
    return f"it uses {quoted(sprite_names[0])}, which only sprites have" if sprite_names else None


def post_obstacle(source: Source) -> str | None:
    """Why a sprite's shader cannot be built as a post effect."""
    if lacking := lacking_in_post(source.maps, _used_only_in(source, "sprite2d", "post")):
        return lacking
    as_post = source.built_as("post", {})
    known = {each.where for each in names.clashes(source)}
    faults = (*as_post.limit_faults(), *names.clashes(as_post))
    return next((each.message for each in faults if each.where not in known), None)
