"""How LDK wants an asset path written."""

from __future__ import annotations

from matls.syntax.tml.scalars import byte_length

MOST_PATH_BYTES = 511


def path_fault(path: str) -> str | None:
    """Why the engine refuses an asset path."""
    if not path:
        return "the path is empty"
    if ":" in path:
        return 'a path cannot hold ":"; write it from the run tree, as in "assets/brick.png"'
    if "\\" in path:
        return 'a path cannot hold a backslash; write "/" between folders'
    if (size := byte_length(path)) > MOST_PATH_BYTES:
        return f"the path has {size:,} bytes; want at most {MOST_PATH_BYTES}"
    parts = path.split("/")
    if not parts[0]:
        return 'a path cannot start with "/"; write it from the run tree'
    if "" in parts:
        return 'a path cannot hold "//" or end with "/"'
    if "." in parts or ".." in parts:
        return 'a path cannot have "." or ".." as a part; write it from the run tree'
    return None
