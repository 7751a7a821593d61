"""The tools that people check `.vmat` files with today, and the schema that they need."""

from __future__ import annotations

import json
import platform
import sys
from pathlib import Path

_MODULES = Path(__file__).parent / "node_modules"
_OR_EMPTY = "^({})?$"

# As much of a material as JSON Schema can say: not duplicate keys, file names or other files.
VMAT_SCHEMA = {
    "$schema": "http://json-schema.org/draft-07/schema#",
    "type": "object",
    "required": ["veduta"],
    "additionalProperties": False,
    "properties": {
        "veduta": {"const": "material/1"},
        "albedo": {"type": "string", "pattern": _OR_EMPTY.format("#([0-9A-Fa-f]{2}){3,4}")},
        "texture": {"type": "string", "pattern": _OR_EMPTY.format("[0-9a-z][-_0-9a-z]{0,63}")},
        "unlit": {"type": "boolean"},
        "alpha": {"enum": ["", "opaque", "blend", "cutout"], "description": "Transparency."},
        "cutoff": {"type": "number", "exclusiveMinimum": 0, "maximum": 1},
        "cull": {"enum": ["", "back", "none"]},
        "filter": {"enum": ["", "bilinear", "nearest"]},
        "grid": {
            "type": "array",
            "minItems": 2,
            "maxItems": 2,
            "items": {"type": "integer", "minimum": 1, "maximum": 256},
        },
    },
    "dependencies": {
        "grid": ["texture"],
        "cutoff": {"required": ["alpha"], "properties": {"alpha": {"const": "cutout"}}},
    },
}


def write_schema(folder: Path) -> Path:
    path = folder / "vmat.schema.json"
    path.write_text(json.dumps(VMAT_SCHEMA))
    return path


def _installed(path: Path) -> str:
    if not path.exists():
        raise SystemExit("the peers are not installed: run `npm install --prefix benchmarks`")
    return str(path)


def sourcemeta() -> str:
    """The native program itself, without its slow Node launcher."""
    machine = "arm64" if platform.machine() in ("aarch64", "arm64") else "x86_64"
    releases = _MODULES / "@sourcemeta/jsonschema/build/github-releases"
    return _installed(releases / f"jsonschema-{sys.platform}-{machine}")


def json_language_server() -> list[str]:
    return [_installed(_MODULES / ".bin/vscode-json-language-server"), "--stdio"]
