"""Compares absolute, normalised paths as the system does, without looking at the disk."""

import os


def is_within(path: str, folder: str) -> bool:
    """A folder is within itself."""
    inner, outer = (os.path.normcase(each.removesuffix(os.sep) + os.sep) for each in (path, folder))
    return inner.startswith(outer)


def parts_below(top: str, path: str) -> list[str] | None:
    """The steps from `top` down to `path`; None if it is elsewhere."""
    if not is_within(path, top):
        return None
    rest = path[len(top) :].lstrip(os.sep)
    return rest.split(os.sep) if rest else []


def are_nested(one: str, other: str) -> bool:
    """Whether either is within the other."""
    return is_within(one, other) or is_within(other, one)
