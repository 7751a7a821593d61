"""Fuzzes schemas and their declarations: `python -m scripts.fuzz_schema`.

It needs atheris. `examples/forge` is the seed. A failing input is left in this folder.
"""

import argparse
import random
import sys
import tempfile
import zlib
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["matls"]):
    from matls.check.checker import Checker
    from matls.config import CONFIG_NAME, Config, reading
    from matls.formats.declared import kind, starters
    from matls.schema import messages
    from matls.workspace import Workspace
    from tests.support import EXAMPLES, damage, use_every_feature

# Loaded on demand otherwise, and then without instrumentation.
_INSTRUMENTED = (reading, kind, starters, messages)

_ROOT = EXAMPLES / "forge"
_SCHEMA = _ROOT / "tools/material.schema.json"
_MATERIAL = _ROOT / "materials/walls/brick.forge"
_TARGETS = (_SCHEMA, _ROOT / "tools/tags.json", _ROOT / CONFIG_NAME, _MATERIAL)
# Damage alone would seldom hit on a keyword that the seed lacks.
_KEYWORDS = """allOf anyOf oneOf not if then else const contains minContains prefixItems pattern
additionalItems unevaluatedItems unevaluatedProperties propertyNames patternProperties multipleOf
dependentRequired dependentSchemas dependencies exclusiveMinimum maxLength minProperties examples
format $id $ref $anchor $dynamicRef $schema # #/$defs/layer uri-reference color-hex"""


def one(data: bytes) -> None:
    """The first byte picks the file, and the rest is its text. The disk is never written."""
    if not data:
        return
    checker, path = Checker(Workspace(use_cache=False), Config()), _TARGETS[data[0] % len(_TARGETS)]
    buffers, rng = checker.workspace.buffers, random.Random(zlib.crc32(data))
    buffers[str(_MATERIAL)] = _MATERIAL.read_bytes()
    buffers[str(_MATERIAL.with_stem("new"))] = b""
    buffers[str(path)] = data[1:]
    for each, text in list(buffers.items()):
        use_every_feature(checker, each, [rng.randint(0, len(text))])


def mutate(data: bytes, longest: int, seed: int) -> bytes:
    rng = random.Random(seed)
    pieces = data.split(b'"')
    if len(pieces) > 2 and rng.random() < 0.6:
        pieces[rng.randrange(1, len(pieces) - 1, 2)] = rng.choice(_KEYWORDS.split()).encode()
        return b'"'.join(pieces)[:longest]
    return bytes(data[:1] + damage(rng, data[1:]))[:longest]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--replay", metavar="FILE", help="run one failing input")
    arguments = parser.parse_args()
    corpus = tempfile.mkdtemp(prefix="matls-fuzz-")
    for number, path in enumerate(_TARGETS):
        Path(corpus, str(number)).write_bytes(bytes([number]) + path.read_bytes())
    limits = [f"-max_total_time={arguments.seconds}", "-max_len=8192", "-timeout=30"]
    atheris.Setup([sys.argv[0], *limits, arguments.replay or corpus], one, custom_mutator=mutate)
    atheris.Fuzz()


main()
