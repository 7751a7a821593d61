"""DyingStar libraries, and the race against merely decoding their maps."""

from __future__ import annotations

import json
import os
import random
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.timing import Command, Row, faster, matlint, race, run_once
from benchmarks.workload import Document
from matls.formats.dyingstar.default_schema import DEFAULT_SCHEMA
from matls.formats.dyingstar.locations import LIBRARY, RULEBOOK
from matls.formats.dyingstar.reading import exported_name
from matls.formats.dyingstar.rulebook import default_tags

_CATEGORIES = json.loads(default_tags())["categories"]
_DECODE_ALL = """
import pathlib, sys, numpy, PIL.Image
for path in pathlib.Path(sys.argv[1]).rglob("tex_*.png"):
    numpy.asarray(PIL.Image.open(path))
"""
_MOST_MB = 300
# Which materials happen to be decoded at the same moment moves the peak a little.
_MEMORY_NOISE = 1.15


def _write_rules(root: Path) -> None:
    (root / RULEBOOK).mkdir(parents=True, exist_ok=True)
    (root / RULEBOOK / "material.schema.json").write_text(json.dumps(DEFAULT_SCHEMA, indent=2))
    (root / RULEBOOK / "tags.json").write_bytes(default_tags())


def _write_images(folder: Path, side: int, seed: int) -> None:
    """One map for each role, named for it, with about the grain of a photograph."""
    import numpy as np
    from PIL import Image

    rng = np.random.default_rng(seed)

    def field(grain: float) -> np.ndarray:
        total = rng.normal(0, grain, (side, side)).astype(np.float32)
        for cells, weight in ((4, 0.08), (max(side // 32, 4), 0.05), (max(side // 6, 4), 0.02)):
            coarse = Image.fromarray(rng.normal(0, weight, (cells, cells)).astype(np.float32))
            total += np.asarray(coarse.resize((side, side), Image.Resampling.BICUBIC))
        return np.asarray(np.clip(total + 0.5, 0, 1))

    heights = field(0.001)
    down, across = (slope / slope.std() / 8 for slope in np.gradient(heights))
    maps = {
        "albedo": np.dstack([field(0.02) for _ in range(3)]),
        "normal": np.dstack([0.5 - across, 0.5 + down, 1 - (across**2 + down**2)]),
        "roughness": field(0.02),
        "metallic": field(0.02),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for role, values in maps.items():
        Image.fromarray((np.clip(values, 0, 1) * 255).astype(np.uint8)).save(folder / f"{role}.png")
    Image.fromarray((heights * 65535).astype(np.uint16)).save(folder / "height.png")


def _write_material(
    root: Path, number: int, rng: random.Random, images: Path, side: int, roles: list[str]
) -> Path:
    family, usage, state = (
        rng.choice(_CATEGORIES[key]) for key in ("family", "usage", "condition")
    )
    id = f"mat_{family}_{usage}_{number}"
    folder = root / LIBRARY / id
    folder.mkdir(parents=True, exist_ok=True)
    maps = {role: exported_name(id, role) for role in roles}
    for role, name in maps.items():
        (folder / name).unlink(missing_ok=True)
        os.link(images / f"{role}.png", folder / name)
    manifest = {
        "id": id,
        "display_name": f"{state} {family} {usage}",
        "tags": [family, usage, state],
        "physical_size_m": [side / 1024] * 2,
        "license": "CC0-1.0",
        "author": "Benchmark",
        "ai_generated": False,
        "delivery": {"type": "hosted", "version": rng.randint(1, 4)},
        "maps": maps,
    }
    (folder / "preview.jpg").touch()
    (folder / "material.json").write_text(json.dumps(manifest, indent=2) + "\n")
    return folder / "material.json"


def _write_library(root: Path, count: int, seed: int, images: Path, side: int) -> list[Path]:
    """Materials share their images through hard links, which are still read one by one."""
    rng, roles = random.Random(seed), ["albedo", "normal", "roughness", "height", "metallic"]
    _write_rules(root)
    return [
        _write_material(root, number, rng, images, side, roles[: rng.choice([4, 4, 5])])
        for number in range(count)
    ]


def _prepare_images(folder: Path, side: int, seed: int) -> Path:
    # A command's peak memory starts from its parent's, so the arrays live in another process.
    with ProcessPoolExecutor(1) as pool:
        pool.submit(_write_images, folder, side, seed).result()
    return folder


def write_project(root: Path, count: int, seed: int) -> None:
    _write_library(root, count, seed, _prepare_images(root / ".images", 64, seed), 64)


def write_document(root: Path, scale: int, seed: int) -> Document:
    """Only `notes` is unbounded in a valid manifest, so that is what grows."""
    (path,) = _write_library(root, 1, seed, _prepare_images(root / ".images", 256, seed), 256)
    manifest = json.loads(path.read_text())
    manifest["notes"] = "Scanned, tiled and colour-matched to the hull. " * (1 + 12 * (scale - 1))
    path.write_text(json.dumps(manifest, indent=2) + "\n")
    family, usage, _ = manifest["tags"]
    return Document(
        path,
        right='"CC0-1.0"',
        wrong='"CC0-9.0"',
        complete_after='"tags": [\n    "',
        hover_after='"albedo": "tex',
        name_after=f'"{family}",\n    "{usage[0]}',
    )


def comparisons(scratch: Path, seed: int) -> Iterator[Row]:
    images = _prepare_images(scratch / "images", 2048, seed)
    small, large = scratch / "twelve", scratch / "ten-times"
    _write_library(small, 12, seed, images, 2048)
    _write_library(large, 120, seed, images, 2048)
    cached = Command(["env", f"MATLINT_CACHE_DIR={scratch / 'cache'}", *matlint(small).argv])
    baseline = Command([sys.executable, "-c", _DECODE_ALL, small])
    theirs, cold, warm = race([baseline, matlint("--no-cache", small), cached], scratch, rounds=3)
    work, peer = "DyingStar, 12 materials at 2048 px", "decoding them with Pillow"
    yield faster(f"{work}, no cache", cold.ms, theirs.ms, peer, 2.5)
    yield faster(f"{work}, cached", warm.ms, theirs.ms, peer, 20)
    peak = cold.peak_mb
    yield Row(f"{work}, peak memory", f"{peak:.0f} MB", f"under {_MOST_MB} MB", peak < _MOST_MB)
    more = run_once(matlint("--no-cache", large), scratch).peak_mb
    target = f"within {_MEMORY_NOISE - 1:.0%} of that for 12"
    yield Row(
        "DyingStar, 120 materials, peak memory",
        f"{more:.0f} MB",
        target,
        more <= peak * _MEMORY_NOISE,
    )
