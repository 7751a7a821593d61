"""What a shader file offers a material, and asks of it."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Mapping
from typing import NamedTuple

from matls.core.findings import ERROR
from matls.formats.nacatamalon import knobs
from matls.formats.nacatamalon.game import index
from matls.formats.nacatamalon.graph import GRAPH, knob_nodes
from matls.formats.nacatamalon.graph.model import graph_of
from matls.formats.nacatamalon.graph.walk import Walk
from matls.formats.nacatamalon.knob_names import FileKnobs
from matls.formats.nacatamalon.shader import builds, checking, symbols
from matls.formats.nacatamalon.shader.source import Source, source_of
from matls.workspace import Workspace
from matls.workspace.disk import Unreadable
from matls.workspace.file import File
from matls.workspace.names import Target


class Knob(NamedTuple):
    """`default` is its numbers as text."""

    type: str
    default: str
    doc: str = ""


class Interface(NamedTuple):
    """It holds no position, so that most edits of a shader spare the scenes that use it.

    `reads` are the knobs that the code reads, declared or not. Unless it `is_sound`, the engine
    refuses the file, and nothing is to be judged by it. `not_post` is why no chain can use it.
    """

    family: str
    knobs: Mapping[str, Knob]
    reads: frozenset[str] = frozenset()
    maps: tuple[str, ...] = ()
    has_glsl: bool = True
    is_sound: bool = True
    not_post: str | None = None


def _opened(workspace: Workspace, path: str) -> Source | File | None:
    """A text shader's source, or a graph's file with its value."""
    file = File.at(workspace, path)
    try:
        if not path.endswith(".shader"):
            return source_of(file)
    except Unreadable:
        return None
    return file if GRAPH.load(file) else None


def interface_of(workspace: Workspace, path: str) -> Interface | None:
    opened = _opened(workspace, path)
    if opened is None:
        return None
    return _of_text(opened) if isinstance(opened, Source) else _of_graph(opened)


def _of_text(source: Source) -> Interface:
    is_sound = checking.is_readable(source)
    return Interface(
        source.family,
        OrderedDict(
            (name, Knob(each.type, each.default)) for name, each in source.header.knobs.items()
        ),
        source.knobs_read,
        tuple(source.maps),
        source.glsl is not None,
        is_sound,
        builds.post_obstacle(source) if is_sound and source.family == "sprite2d" else None,
    )


def _of_graph(file: File) -> Interface:
    walk, found, maps = Walk(graph_of(file), file), OrderedDict[str, Knob](), dict[str, None]()
    for node in walk.reached:
        values = walk.values.get(node.id, {})
        if node.type == "uniform":
            numbers = values["value"] if isinstance(values["value"], tuple) else [values["value"]]
            found[values["name"]] = Knob(values["type"], ", ".join(f"{each:g}" for each in numbers))
        elif node.type == "mapSample":
            maps[values["name"]] = None
    of_sprites = (node.type for node in walk.reached if node.type in ("localUv", "layerUv"))
    clashes = (knobs.name_fault("post", name) for name in found)
    not_post = builds.lacking_in_post(maps, list(of_sprites)) or next(filter(None, clashes), None)
    is_sound = not any(each.severity == ERROR for each in GRAPH.check(file.other(file.path)))
    return Interface(walk.family, found, frozenset(found), tuple(maps), True, is_sound, not_post)


class Places(NamedTuple):
    """Where a shader file has its knobs and its maps, for the editor."""

    knobs: FileKnobs
    maps: Mapping[str, Target]


def places_of(workspace: Workspace, path: str) -> Places | None:
    opened = _opened(workspace, path)
    if isinstance(opened, Source):
        maps = {name: Target(path, span) for name, span in opened.maps.items()}
        return Places(symbols.knobs_of(opened), maps)
    if opened is None:
        return None
    return Places(knob_nodes.knobs_of(opened), knob_nodes.targets_of(opened, "mapSample"))


def added_elsewhere(workspace: Workspace, path: str) -> frozenset[str]:
    """The knobs that the file reads and leaves to its users, of which at least one adds them."""
    interface = workspace.memo(interface_of, path)
    needed = interface.reads - interface.knobs.keys() if interface else frozenset()
    if interface is None or not needed - knobs.ENGINE_MEMBERS[interface.family].keys():
        return frozenset()
    uses = workspace.memo(index.uses_of, path) or ()
    fitting = (use for use in uses if knobs.takes(use.family, interface.family))
    return needed.intersection(name for use in fitting for name, _ in use.knobs)
