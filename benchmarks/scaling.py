"""Faults, names and folders, each in some number and in ten times that."""

from __future__ import annotations

import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.growth import grown
from benchmarks.lsp_client import Client
from benchmarks.timing import Row, Timing, matlint, program, run_once
from matls.formats.veduta.examples import manifest, source, vmat, vtex

Files = dict[str, str]


def _write(root: Path, files: Files) -> Path:
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


def _scene(entity: str, count: int) -> Files:
    entities = ",\n".join(entity.replace("#", str(number)) for number in range(count))
    return source("scene", "assets/scenes/a.vscene", f'"entities": [\n{entities}]')


def _tml_slips(count: int) -> Files:
    return {"a.scene": "scene:\n  entities:\n" + '    - name: "a"\n      scale: .5\n' * count}


def _refused(count: int) -> Files:
    layer = '{"type": "solid", "color": "#ffffff", "opacty": 7}'
    frames = ",".join([f'{{"layers": [{layer}]}}'] * count)
    return vtex(f'"frames": [{frames}]')


def _typos(count: int) -> Files:
    files = manifest()
    for number in range(count):
        files |= vmat(name=f"stone{number}") | {f"assets/textures/grain{number}.vtex": ""}
        typos = f'{{"material": "stoen{number}"}}, {{"texture": "grian{number}"}}'
        files |= source("map", f"assets/maps/m{number}.vmap", f'"terrains": [{typos}]')
    return files


def _folders(count: int) -> Files:
    files = manifest()
    for number in range(count):
        files |= vmat('"texture": "wood", "unlit": 1', f"{number % 40}/{number}/m{number}")
    return files | vtex()


def _run_tree(count: int) -> Files:
    binding = (
        "    - entity: 1\n      components:\n        - type: 4294967292\n          fields:\n"
        '            material_asset: "old/%d.material"\n'
    )
    files = {f"runtree/old/{n}.material": "material:\n  material_type: 4\n" for n in range(count)}
    scene = "scene:\n  entities:\n" + "".join(binding % number for number in range(count))
    return files | {"runtree/a.scene": scene}


_COMMANDS: list[tuple[str, int, Callable[[int], Files], list[str]]] = [
    ("slips in TML: `--fix`", 500, _tml_slips, ["--fix"]),
    ("refused fixes: `--unsafe-fixes`", 25, _refused, ["--fix", "--unsafe-fixes"]),
    ("trailing commas: `--diff`", 500, lambda n: _scene('{"name": "e#",}', n), ["--diff"]),
    ("typos in two sorts of name: check", 500, _typos, ["assets/maps"]),
    ("folders: check", 500, _folders, []),
    ("folders: `--write-baseline`", 500, _folders, ["--write-baseline"]),
    ("users of a texture: `rename`", 100, _folders, ["rename", *vtex(), "assets/textures/a.vtex"]),
    ("materials in a folder: `rename`", 100, _run_tree, ["rename", "runtree/old", "runtree/new"]),
]


def _under_server(root: Path, act: Callable[[Client, Path], object]) -> Timing:
    with Client([program("matls")]) as client:
        client.initialize(root)
        before = client.settle()
        act(client, root)
        return Timing(max(client.settle() - before, 10), client.megabytes("VmHWM"))


def _move(client: Client, root: Path) -> None:
    move = {"oldUri": (root / "runtree/old").as_uri(), "newUri": (root / "runtree/new").as_uri()}
    assert client.ask("workspace/willRenameFiles", {"files": [move]})["result"]


def _make_folders(client: Client, root: Path) -> None:
    for number in range(5):
        (root / f"assets/new{number}").mkdir()
        client.settle()


_EVENTS: list[tuple[str, int, Callable[[int], Files], Callable[[Client, Path], object]]] = [
    ("materials in a folder: moved in the explorer", 100, _run_tree, _move),
    (
        "other folders: deleted under the server",
        400,
        lambda count: vmat() | {f"other/{number}/a": "" for number in range(count)},
        lambda client, root: shutil.rmtree(root / "other"),
    ),
    (
        "other folders: five more made under the server",
        2000,
        lambda count: vmat() | {f"other/{number}/a": "" for number in range(count)},
        _make_folders,
    ),
]


def rows(scratch: Path, seed: int) -> Iterator[Row]:
    for number, (name, count, files, arguments) in enumerate(_COMMANDS):
        roots = (_write(scratch / f"{number}-{each}", files(each)) for each in (count, 10 * count))
        timings = [run_once(matlint(*arguments, status=None), root) for root in roots]
        yield grown(f"{count:,} and {10 * count:,} {name}", *timings)
    for number, (name, count, files, act) in enumerate(_EVENTS):
        roots = (_write(scratch / f"s{number}-{each}", files(each)) for each in (count, 10 * count))
        yield grown(f"{count:,} and {10 * count:,} {name}", *(_under_server(r, act) for r in roots))
