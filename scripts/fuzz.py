"""Fuzzes one reader, or the editor's features: `python -m scripts.fuzz json`.

It needs atheris. The rules' examples are the seeds. A failing input is left in this folder.
"""

import argparse
import os
import random
import sys
import tempfile
import zlib
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["matls"]):
    from matls import catalog
    from matls.check.checker import Checker
    from matls.config import Config
    from matls.core import edits
    from matls.core.findings import Sample
    from matls.images import png, strict_png
    from matls.syntax.json import cursor, formatting, reader
    from matls.workspace import Workspace
    from tests.support import damage, use_every_feature

    RULES = [rule for rules in catalog.rules_by_code().values() for rule in rules]

# Loaded on demand otherwise, and then without instrumentation.
_INSTRUMENTED = (strict_png, cursor, formatting, reader)

_JSON = (".vmat", ".vtex", ".vscene", ".vworld", ".json", ".shader")
_TML = (".material", ".atlas", ".scene")
TARGETS = {
    "json": _JSON,
    "shader": (".wgsl",),
    "scene": ("level.scene", "project.json"),
    "tml": _TML,
    "bundle": (".luscn",),
    "png": (".png",),
    "tres": (".tres", ".import"),
    "glb": (".glb",),
    "features": (*_JSON, *_TML, ".wgsl"),
}


def write_seeds(top: Path, endings: tuple[str, ...]) -> list[tuple[Path, Path]]:
    """Each example project that has such a file, and that file. There are at most 256."""
    seeds = []
    examples = [example for rule in RULES for example in (rule.bad, rule.good)]
    for number, example in enumerate(examples):
        root = top / str(number)
        for name, content in (
            example.items() if any(each.endswith(endings) for each in example) else ()
        ):
            if content is not None:
                path = root / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(
                    content.make() if isinstance(content, Sample) else content.encode()
                )
                seeds += [(root, path)] if name.endswith(endings) else []
    return random.Random(0).sample(seeds, min(len(seeds), 256))


def with_right_checksums(data: bytes) -> bytes:
    """Otherwise nearly every mutant of a PNG would be refused at its first checksum."""
    pieces, at = [data[:8]], 8
    while at + 12 <= len(data) and (end := at + 12 + int.from_bytes(data[at : at + 4])) <= len(
        data
    ):
        pieces.append(png.chunk(data[at + 4 : at + 8], data[at + 8 : end - 4]))
        at = end
    return b"".join([*pieces, data[at:]])


def try_input(target: str, root: Path, path: Path, data: bytes) -> None:
    checker = Checker(Workspace(use_cache=False), Config())
    # A scene's features read other files, which is where its faults would be.
    if target == "features" or (target == "scene" and len(data) % 2):
        checker.workspace.buffers[str(path)] = data
        rng = random.Random(zlib.crc32(data))
        use_every_feature(checker, str(path), [rng.randint(0, len(data)) for _ in range(3)])
        return
    original = path.read_bytes()
    path.write_bytes(with_right_checksums(data) if target == "png" and len(data) % 8 else data)
    for each in filter(Path.is_file, root.rglob("*")):
        report = checker.check_path(str(each))
        for diagnostic in report.diagnostics if report else ():
            assert diagnostic.code != catalog.INTERNAL_ERROR.code, diagnostic.message
            assert report
            assert 0 <= diagnostic.span.start <= diagnostic.span.end <= len(report.data), diagnostic
            for fix in diagnostic.fixes:
                edits.apply(report.data, edits.text_edits_of(fix))
    path.write_bytes(original)


def mutate(data: bytes, longest: int, seed: int) -> bytes:
    """Half the time by tokens, which gets past the syntax to the rules."""
    rng = random.Random(seed)
    if data and rng.random() < 0.5:
        return bytes(data[:1] + damage(rng, data[1:]))[:longest]
    mutant: bytes = atheris.Mutate(data, longest)
    return mutant


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--replay", metavar="FILE", help="run one failing input")
    arguments = parser.parse_args()
    top = Path(tempfile.mkdtemp(prefix="matls-fuzz-"))
    seeds = write_seeds(top, TARGETS[arguments.target])
    (top / "corpus").mkdir()
    for number, (_, path) in enumerate(seeds):
        (top / "corpus" / str(number)).write_bytes(bytes([number]) + path.read_bytes())

    def one(data: bytes) -> None:
        """The first byte picks the project, and the rest is the file."""
        if data:
            try_input(arguments.target, *seeds[data[0] % len(seeds)], data[1:])

    limits = [f"-max_total_time={arguments.seconds}", "-max_len=8192", "-timeout=30"]
    inputs = arguments.replay or os.fspath(top / "corpus")
    atheris.Setup([sys.argv[0], *limits, inputs], one, custom_mutator=mutate)
    atheris.Fuzz()


main()
