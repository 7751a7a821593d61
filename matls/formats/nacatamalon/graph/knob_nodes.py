"""The knobs and maps that a graph's nodes declare."""

from __future__ import annotations

from matls.formats.nacatamalon.graph import params
from matls.formats.nacatamalon.graph.model import graph_of
from matls.formats.nacatamalon.knob_names import FileKnobs
from matls.workspace.file import File
from matls.workspace.names import Target


def targets_of(file: File, type: str) -> dict[str, Target]:
    """The first `uniform` or `mapSample` node of each name."""
    targets: dict[str, Target] = {}
    for node in graph_of(file).nodes:
        if node.type == type and node.known:
            name = params.settled(node.known.params, node.params)["name"]
            targets.setdefault(name, Target(file.path, node.at_param("name").route))
    return targets


def knobs_of(file: File) -> FileKnobs:
    family = "mesh3d" if graph_of(file).is_model else "sprite2d"
    return FileKnobs(file.path, family, targets_of(file, "uniform"))
