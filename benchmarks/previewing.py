"""From an edit to its preview, through the server, on the painter's texture."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from benchmarks.editing import repeated
from benchmarks.lsp_client import Client, Message
from benchmarks.painter import texture
from benchmarks.timing import Row, program

_MOST_MS = 100
_SHADER = """// @shader mesh3d
// @uniform gain: f32 = 0.5
fn effect(surface: vec4f, ctx: FragContext) -> vec4f {
    return vec4f(surface.rgb * ctx.light * mu.gain * %d.0, 1.0);
}
"""


def _texture(side: int, seed: int) -> str:
    return json.dumps({"veduta": "texture/1", **texture(side, seed)})


def rows(scratch: Path, seed: int) -> Iterator[Row]:
    """Each edit changes the pixels or the code, so that no cache can answer."""
    (scratch / "veduta.json").write_text('{"veduta": "project/1", "name": "a", "engine": "v2.0.0"}')
    (scratch / "assets/textures").mkdir(parents=True)
    versions, cells = count(seed + 1), {"cells": [80, 40]}
    cases: list[tuple[str, str, Callable[[int], str], Message, bool]] = [
        ("a 256 px texture", "small.vtex", partial(_texture, 256), {}, True),
        ("a 256 px texture, in text cells", "cells.vtex", partial(_texture, 256), cells, True),
        ("a 1024 px texture", "large.vtex", partial(_texture, 1024), {}, False),
        ("a shader, as far as its runnable code", "lit.wgsl", _SHADER.__mod__, {}, False),
    ]
    with Client([program("matls")]) as client:
        client.initialize(scratch)

        def edit(uri: str, text: Callable[[int], str], options: Message) -> None:
            version = next(versions)
            client.edit(uri, version, text(version))
            reply = client.ask("matls/preview", {"uri": uri, "ticket": version, **options})
            assert "name" in reply["result"], reply

        for work, name, text, options, has_target in cases:
            path = scratch / "assets/textures" / name
            path.write_text(text(seed))
            client.open(path.as_uri(), text(seed), "")
            took = repeated(partial(edit, path.as_uri(), text, options), 100 if has_target else 30)
            row = Row(f"Edit to preview (p50 / p99): {work}", str(took))
            target, met = f"under {_MOST_MS} ms", took.p99 < _MOST_MS
            yield replace(row, target=target, met=met) if has_target else row
