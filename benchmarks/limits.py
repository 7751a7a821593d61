"""Each limit, from both sides, under a cap on memory and processor time."""

from __future__ import annotations

import json
import struct
import subprocess
import zlib
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import Command, Row, program, run_once
from matls.images import png

_CAPPED = ["sh", "-c", 'ulimit -v 4000000; ulimit -t 120; exec "$0" "$@"']
_TEXT = 16 << 20
_SHADER = 256 << 10
_HOOK = b"// @shader sprite2d\nfn effect(color: vec4f, uv: vec2f) -> vec4f { return color; }\n"
_TEXTURE = (
    b'{"veduta": "texture/1", "size": [4, 4], "layers": [{"type": "image", "path": "a.png"}]}'
)


def _material(members: bytes) -> dict[str, bytes]:
    return {"a.vmat": b'{"veduta": "material/1"%s}' % members}


def _image(side: int) -> dict[str, bytes]:
    header = png.chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, png.RGBA, 0, 0, 0))
    pixels = png.chunk(b"IDAT", zlib.compress(bytes(side * (1 + 4 * side)), 1))
    image = png.SIGNATURE + header + pixels + png.chunk(b"IEND", b"")
    return {"textures/a.vtex": _TEXTURE, "a.png": image}


def _cases() -> Iterator[tuple[str, dict[str, bytes], set[str]]]:
    """What each is, its files, and the codes of its errors."""
    entity = b'{"name": "prop", "material": "", "position": [1, 0, 2.5]},\n'
    scene = b'{"veduta": "scene/1", "entities": [%s{}]%%s}' % (entity * (_TEXT // len(entity) - 1))
    yield "16 MiB of JSON, clean", {"a.vscene": scene % b""}, set()
    yield "The same with a fault", {"a.vscene": scene % b","}, {"trailing-comma"}
    digits = b', "grid": [%s0]' % (b"0," * (_TEXT // 2 - 30))
    yield "16 MiB of single digits, with a fault", _material(digits), {"wrong-length"}
    yield "One byte more than 16 MiB", {"a.vmat": b" " * (_TEXT + 1)}, {"not-checked"}
    yield "256 levels", _material(b', "a": ' + b"[" * 255 + b"]" * 255), {"unknown-field"}
    yield "16 million levels", _material(b', "a": ' + b"[" * (_TEXT - 100)), {"not-checked"}
    keys = b"".join(b', "key%d": 0' % number for number in range(100_000))
    yield "100,000 findings", _material(keys), {"unknown-field", "too-many-findings"}
    yield "A shader of 256 KiB", {"a.wgsl": (_HOOK + b"// note\n" * _SHADER)[:_SHADER]}, set()
    yield "One byte more", {"a.wgsl": _HOOK.ljust(_SHADER + 1)}, {"not-checked"}
    chain = b"".join(b"fn g%d(){g%d();}" % (number + 1, number) for number in range(12_500))
    greedy = {"a.wgsl": _HOOK + b"fn g0(){}" + chain}
    yield "A valid shader that exhausts the compiler", greedy, {"not-checked"}
    yield "An image of 8192 x 8192", _image(8192), set()
    yield "One pixel more", _image(8193), {"bad-image"}


def rows(scratch: Path, seed: int) -> Iterator[Row]:
    for number, (name, files, wanted) in enumerate(_cases()):
        root = scratch / str(number)
        for path, data in files.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(data)
        command = [
            *_CAPPED,
            program("matlint"),
            "--output-format",
            "json",
            "--output-file",
            "report",
        ]
        try:
            timing = run_once(Command(command, int(bool(wanted))), root)
        except (SystemExit, subprocess.SubprocessError) as fault:
            yield Row(name, str(fault), "a verdict", False)
            continue
        findings = json.loads((root / "report").read_bytes())["findings"]
        codes = {each["code"] for each in findings if each["severity"] == "error"}
        figure = f"{timing.ms / 1000:.2f} s, {timing.peak_mb:,.0f} MB"
        yield Row(name, figure, ", ".join(sorted(wanted)) or "clean", codes == wanted)
