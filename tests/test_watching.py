"""Real changes on disk reach the checker, by each way of watching."""

import os
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from types import SimpleNamespace

import pytest
import watchfiles

from matls.check.incremental import IncrementalChecker
from matls.config import Config
from matls.formats.veduta.examples import vmat, vtex
from matls.workspace import watching
from matls.workspace.watching import polling

WAYS = ["trees", "polling", *["folders"] * (sys.platform == "linux")]


class Watched:
    def __init__(self, root):
        self.inbox = SimpleQueue()
        self.incremental = IncrementalChecker(Config(), self.inbox.put, lambda *report: None)
        self.incremental.set_roots([str(root)])

    def codes(self):
        reports = self.incremental.reports.values()
        return sorted(d.code for r in reports for d in r.diagnostics if d.severity != "info")

    def until(self, condition):
        deadline = time.monotonic() + 30
        while self.incremental.step() or not condition():
            assert time.monotonic() < deadline, self.codes()
            with suppress(Empty):
                self.inbox.get(timeout=0 if self.incremental.backlog else 0.02)()

    def shows(self, *codes):
        self.until(lambda: self.codes() == list(codes))


@pytest.fixture
def watches(monkeypatch):
    """The paths of each watch that the system is asked for."""
    asked, real = [], watchfiles.watch
    monkeypatch.setattr(watchfiles, "watch", lambda *p, **o: asked.append(p) or real(*p, **o))
    monkeypatch.setattr(polling, "PAUSE_SECONDS", 0.05)
    return asked


@pytest.fixture
def watch(project, monkeypatch, watches):
    started = []

    def start(way):
        monkeypatch.setattr(watching, "WATCHES_TREES", way == "trees")
        monkeypatch.setenv("WATCHFILES_FORCE_POLLING", str(int(way == "polling")))
        started.append(Watched(project.root))
        return started[0]

    yield start
    started[0].incremental.stop_watching()


@pytest.mark.parametrize("way", WAYS)
def test_files_and_folders_come_and_go(project, watch, way):
    project.write(vmat('"texture": "wood"'))
    watched = watch(way)
    watched.shows("missing-texture")
    (text,) = vtex().values()
    project.write({"assets/textures/deep/er/wood.vtex": text})
    watched.shows()
    project.write({"assets/textures/deep/er/wood.vtex": text + ","})
    watched.until(watched.codes)
    # On Windows a watch of the inner folder would forbid this.
    os.rename("assets/textures/deep", "elsewhere")
    shutil.rmtree("elsewhere")
    watched.shows("missing-texture")
    project.write({"../matlint.toml": '[rules]\nmissing-texture = "off"'})
    watched.shows()


def test_what_a_trees_watch_misses_is_found_later(project, watch, monkeypatch):
    def deaf(*paths, stop_event, **options):
        while not stop_event.wait(0.05):
            yield set()

    monkeypatch.setattr(watchfiles, "watch", deaf)
    project.write(vmat('"unlit": 1'))
    watched = watch("trees")
    watched.shows("wrong-type")
    time.sleep(0.5)
    project.write(vmat())
    watched.shows()


def test_a_tree_of_many_folders_has_one_watch(project, watch, watches):
    for number in range(60):
        project.write(vmat(name=f"{number}/m{number}"))
    watched = watch("trees")
    watched.until(lambda: watches)
    project.write(vmat('"unlit": 1', "new/bad"))
    watched.shows("wrong-type")
    assert watches == [(str(project.root),)]


@pytest.mark.skipif("folders" not in WAYS, reason="only Linux watches single folders")
def test_a_new_folder_does_not_set_up_every_watch_again(project, watch, watches):
    for number in range(60):
        project.write(vmat(name=f"{number}/m{number}"))
    watched = watch("folders")
    watched.until(lambda: watches)
    project.write(vmat('"unlit": 1', "new/bad"))
    watched.until(lambda: len(watches) > 1)
    assert watches[1] == (str(project.root / "assets/materials/new"),)


@pytest.mark.parametrize("way", [each for each in WAYS if each != "polling"])
def test_a_watch_that_fails_is_tried_once_and_then_polled(project, watch, monkeypatch, way):
    tries = []

    def refuse(*paths, **options):
        tries.append(paths)
        raise PermissionError

    monkeypatch.setattr(watchfiles, "watch", refuse)
    project.write(vmat())
    watched = watch(way)
    watched.until(lambda: tries)
    project.write(vmat('"unlit": 1'))
    watched.shows("wrong-type")
    assert len(tries) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_name_that_is_not_utf_8_ends_no_watch_for_long(project, watch, watches):
    project.write(vmat())
    os.mkdir(b"assets/caf\xe9")
    watched = watch("folders")
    for number, (members, codes) in enumerate([('"unlit": 1', ["wrong-type"]), ("", [])] * 3):
        Path(os.fsdecode(b"assets/caf\xe9/%d" % number)).touch()
        os.listdir(b"assets/caf\xe9")
        project.write(vmat(members))
        watched.shows(*codes)
        time.sleep(0.1)
    assert len(watches) <= 3


def test_polling_sees_a_second_write_that_has_the_same_time(tmp_path, monkeypatch):
    """As on a disk whose clock counts whole seconds, where nothing tells the two writes apart."""
    (tmp_path / "a").write_text("1")
    heard = []
    poller = polling.Poller(lambda paths, within: heard.extend(paths), [str(tmp_path)])
    poller._new[str(tmp_path)] = time.time()
    poller._look()
    poller._look()
    assert heard == []
    monkeypatch.setattr(polling, "_COARSEST_SECONDS", -1)
    poller._look()
    assert heard == [str(tmp_path / "a")]


@pytest.mark.skipif(sys.platform != "linux", reason="WSL is a Linux")
@pytest.mark.parametrize(
    ("release", "polls"), [("5.15.167.4-microsoft-standard-WSL2", True), ("6.1.0-37-amd64", False)]
)
def test_wsl_is_polled(monkeypatch, release, polls):
    monkeypatch.delenv("WATCHFILES_FORCE_POLLING", raising=False)
    monkeypatch.setattr(os, "uname", lambda: SimpleNamespace(release=release))
    assert watching.must_poll() is polls
