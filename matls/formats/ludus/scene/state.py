"""What is worked out once for a scene, and kept for as long as its value is."""

from __future__ import annotations

from functools import reduce
from operator import getitem

from matls.core.findings import Route
from matls.syntax.values import Value, objects_in
from matls.workspace.file import File

# Far more than are shown, and few enough that a mesh that is wrong throughout stays quick.
MOST_GEOMETRY_FAULTS = 2000


class State:
    """It must not refer back to its file: a cycle would keep a large mesh in memory."""

    def __init__(self, file: File) -> None:
        self.root = file.value
        self.geometry_faults_left = MOST_GEOMETRY_FAULTS
        self._names: dict[Route, dict[str, int]] = {}

    def at(self, *route: str | int) -> Value:
        try:
            return reduce(getitem, route, self.root)
        except (LookupError, TypeError):
            return None

    def names(self, route: Route) -> dict[str, int]:
        """For the list at `route`: the index of the first entry of each name."""
        if route not in self._names:
            names = self._names[route] = {}
            for index, entry in objects_in(self.at(*route)):
                if type(entry.get("name")) is str and entry["name"]:
                    names.setdefault(entry["name"], index)
        return self._names[route]


def state_of(file: File) -> State:
    return file.derived(State)


def all_have(items: Value, key: str) -> bool:
    """Whether every entry has a sound string there, so that what none of them says is not so."""
    return type(items) is list and all(
        type(item) is dict and type(item.get(key)) is str for item in items
    )
