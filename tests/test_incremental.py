"""Whatever happens to a project, the incremental checker says what a fresh run says."""

import os
import random
import shutil
import threading
from pathlib import Path
from queue import SimpleQueue

import pytest

from matls import catalog
from matls.check.checker import Checker
from matls.check.incremental import IncrementalChecker
from matls.cli.runner import check_all
from matls.cli.selection import Selection
from matls.config import Config
from matls.formats.dyingstar import pixels
from matls.formats.veduta.examples import manifest, source, vmat, vtex
from matls.images import png
from matls.workspace import Workspace
from matls.workspace.exact import as_on_disk

NAMES = ("oak", "ash", "elm")
DISC = '{"type": "circle", "center": [8, 8], "radius": 4, "color": "#ffffff"}'
SHEET = '"grid": [2, 1], "clips": {"sway": {"frames": [0], "fps": 1}}'


class Watched:
    def __init__(self, root):
        self.inbox = SimpleQueue()
        self.incremental = IncrementalChecker(Config(), self.inbox.put, lambda path, report: None)
        # These tests say what changed, so that no watcher's timing comes into them.
        self.incremental._watcher.watch = lambda new, roots: None
        self.incremental.set_roots([str(root)])

    def settle(self):
        while self.incremental.step() or not self.incremental.is_settled:
            if not self.incremental.backlog and not self.incremental.is_settled:
                self.inbox.get(timeout=30)()
        return summary(self.incremental.reports.values())


def summary(reports):
    return {each.path: [diagnostic[:5] for diagnostic in each.diagnostics] for each in reports}


def fresh(root, buffers):
    workspace = Workspace()
    workspace.buffers.update(buffers)
    checker = Checker(workspace, Config())
    selection = Selection(checker, [str(root), *buffers])
    return summary(check_all(checker, selection).reports)


def tangled_file(rng):
    """Veduta files with so few names that they keep referring to each other."""
    name, other, folder = rng.choice(NAMES), rng.choice(NAMES), rng.choice(("", "a/", "a/b/"))
    image = f'{{"type": "image", "path": "textures/{other}.png"}}'
    (texture,) = rng.choice([vtex(), vtex(SHEET), vtex(layers=DISC), vtex(layers=image)]).values()
    entity = f'"entities": [{{"material": "{other}", "anim": "sway"}}]'
    return rng.choice(
        [
            vmat(f'"texture": "{other}"', folder + name),
            vmat(f'"texture": "{other}", "alpha": "blend"', folder + name),
            {f"assets/textures/{folder}{name}.vtex": texture},
            {f"assets/textures/{folder}{name}.vtex": texture[: rng.randrange(len(texture))]},
            {f"assets/textures/{name}.png": png.sample()[: rng.choice((40, 999))]},
            source("scene", f"assets/scenes/{name}.vscene", entity),
            manifest(rng.choice(("", '"assets": "art"'))),
            {"main.lua": f'hud.image("{name}")'},
            {
                "matlint.toml": rng.choice(
                    ("", 'exclude = ["a"]', '[rules]\nunused-texture = "off"')
                )
            },
        ]
    )


def disturb(rng, project, incremental, some_file):
    """One random change, told to the checker as a watcher or an editor would."""
    existing = sorted(project.root.rglob("*"))
    action = rng.choice(("write", "write", "write", "remove", "move", "type", "close"))
    ((name, content),) = some_file().items()
    # Two examples' folders differ only in letter case, which some disks take for one.
    path = Path(as_on_disk(str((project.root / name).parent)), Path(name).name)
    if action == "write":
        new = [each for each in path.parents if not each.exists()]
        project.write({name: content})
        incremental.changed({str(new[-1] if new else path)})
    elif action == "remove" and existing:
        path = rng.choice(existing)
        shutil.rmtree(path) if path.is_dir() else path.unlink()
        incremental.changed({str(path)})
    elif action == "move" and existing:
        old = rng.choice(existing)
        if not (
            new := old.with_name(rng.choice(("a", "b", "textures", *NAMES)) + old.suffix)
        ).exists():
            old.rename(new)
            incremental.changed({str(old), str(new)})
    elif action == "type" and isinstance(content, str):
        incremental.workspace.set_buffer(str(path), content.encode())
        incremental.open(str(path))
    elif action == "close" and incremental.workspace.buffers:
        path = rng.choice(sorted(incremental.workspace.buffers))
        incremental.workspace.set_buffer(path, None)
        incremental.close(path)


def example_files(engine):
    rules = [
        rule for each in catalog.rules_by_code().values() for rule in each if rule.format == engine
    ]
    examples = (example for rule in rules for example in (rule.bad, rule.good))
    return [{name: content} for each in examples for name, content in each.items() if content]


@pytest.mark.parametrize("seed", range(int(os.environ.get("MATLS_SEEDS", 3))))
@pytest.mark.parametrize("engine", ["tangled", "veduta", "dyingstar", "ldk"])
def test_incremental_checks_agree_with_a_fresh_run(project, engine, seed):
    examples = example_files(engine)
    rng, watched = random.Random(seed), Watched(project.root)
    for _ in range(150):
        disturb(
            rng,
            project,
            watched.incremental,
            lambda: rng.choice(examples) if examples else tangled_file(rng),
        )
        for _ in range(rng.randrange(4)):
            watched.incremental.step()
        if rng.random() < 0.5:
            assert watched.settle() == fresh(project.root, watched.incremental.workspace.buffers)


def test_a_new_texture_rechecks_only_the_files_that_it_affects(project):
    project.write(vtex() | vmat('"texture": "wood"', "content") | vmat("", "bare"))
    project.write(vmat('"texture": "oak"', "waiting"))
    watched = Watched(project.root)
    watched.settle()
    checked, check = [], watched.incremental._background.check
    watched.incremental._background.check = lambda file, *rest: (
        checked.append(file.name) or check(file, *rest)
    )
    shutil.copy("assets/textures/wood.vtex", "assets/textures/oak.vtex")
    watched.incremental.changed({str(Path("assets/textures/oak.vtex").absolute())})
    assert watched.settle() == {}
    assert set(checked) == {"oak.vtex", "waiting.vmat"}


def test_a_linked_material_folder_is_checked_from_above_its_project(project):
    library = project.root / "game/assets/_universe/_shared/materials"
    library.mkdir(parents=True)
    project.write({".store/material.json": "[]"})
    (library / "mat_a").symlink_to(project.root / ".store")
    found = Watched(project.root).settle()
    assert list(found) == [str(library / "mat_a/material.json")]
    assert found == fresh(project.root, {})


def test_text_findings_do_not_wait_for_pixels(project, monkeypatch):
    may_decode, measure = threading.Event(), pixels.measure
    monkeypatch.setattr(pixels, "measure", lambda *args: may_decode.wait(30) and measure(*args))
    ((manifest_path, text),) = [
        each for each in pixels.CONSTANT_MAP.bad.items() if each[0].endswith(".json")
    ]
    project.write(pixels.CONSTANT_MAP.bad)
    watched, path = Watched(project.root), str(project.root / manifest_path)
    watched.incremental.workspace.set_buffer(path, text.replace("CC0-1.0", "MIT").encode())
    watched.incremental.open(path)
    watched.incremental.check_now(path)
    assert [each.code for each in watched.incremental.reports[path].diagnostics] == [
        "unused-material",
        "unknown-value",
    ]
    may_decode.set()
    assert {each[2] for each in watched.settle()[path][1:]} == {"unknown-value", "constant-map"}
