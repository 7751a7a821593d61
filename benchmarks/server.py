"""matls on a project of 10,000 materials, beside VS Code's JSON server."""

from __future__ import annotations

import os
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from benchmarks import peers
from benchmarks.editing import Editing, latency, repeated, timed
from benchmarks.engines import veduta
from benchmarks.lsp_client import CAPABILITIES, Client, Message
from benchmarks.timing import Row, Timing, faster, matlint, program, run_once
from benchmarks.workload import Document

_TEXTURE = '"texture": "'
# Between the requests of someone typing, the project's check gets its turn.
_TYPING_PAUSE_SECONDS = 0.01


@contextmanager
def connected(
    root: Path, document: Document, peer: str | None = None
) -> Iterator[tuple[Client, Editing]]:
    """`peer` is "push" or "pull", for how the JSON server gives its diagnostics."""
    capabilities: Message = dict(CAPABILITIES)
    if peer == "pull":
        capabilities["textDocument"] = capabilities["textDocument"] | {"diagnostic": {}}
    with Client(peers.json_language_server() if peer else [program("matls")]) as client:
        client.initialize(root, capabilities)
        if peer:
            schemas = [{"fileMatch": ["*.vmat"], "schema": peers.VMAT_SCHEMA}]
            settings = {"json": {"validate": {"enable": True}, "schemas": schemas}}
            client.send(method="workspace/didChangeConfiguration", params={"settings": settings})
        yield client, Editing(client, document, peer=bool(peer), pull=peer == "pull")


def _large_scene(root: Path, seed: int) -> Row:
    document = veduta.write_document(root, 600, seed)
    text = document.path.read_text().replace("}]\n}", "},]\n}")
    document.path.write_text(text)
    with Client([program("matls")]) as client:
        client.initialize(root)
        uri, samples = document.path.as_uri(), []
        client.open(uri, text)
        client.settle()
        for version in range(1, 21):
            started = time.perf_counter()
            client.edit(uri, version, "\n" * version + text)
            line = text.count("\n", 0, text.index("},]")) + version
            client.published(uri, partial(_starts_on, line))
            samples.append((time.perf_counter() - started) * 1000)
    edits = latency(samples)
    work = f"An edit in a scene of {len(text) / 1e6:.1f} MB with a trailing comma"
    return Row(work, str(edits), "p50 100 ms", edits.p50 < 100)


def _starts_on(line: int, diagnostics: list[Message]) -> bool:
    return any(each["range"]["start"]["line"] == line for each in diagnostics)


def rows(scratch: Path, seed: int) -> Iterator[Row]:
    yield _large_scene(scratch / "scene", seed)
    scratch /= "project"
    veduta.write_project(scratch, 10_000, seed, faulty_share=0.02)
    document = veduta.write_material(scratch)
    yield from _start_up(scratch, document)
    before = os.times()
    run_once(matlint(status=1), scratch)
    command = 1000 * (sum(os.times()[2:4]) - sum(before[2:4]))
    server = first_check(scratch).ms
    figure = f"{server:,.0f} ms; the command {command:,.0f} ms; **{server / command:.1f}x**"
    yield Row(
        "Processor time of the first check",
        figure,
        "2.5x, and 1 s",
        server < min(1000, 2.5 * command),
    )
    with (
        connected(scratch, document, "pull") as (_, peer),
        connected(scratch, document) as (client, ours),
    ):
        yield from _while_loading(client, ours)
        yield from _beside(ours, peer)
        for name, action in (("References", ours.references), ("Rename", ours.rename)):
            slowest = max(timed(action) for _ in range(20))
            yield Row(
                f"{name} of a texture, slowest of 20", f"{slowest:.1f} ms", "100 ms", slowest < 100
            )
        peak = client.megabytes("VmHWM")
        yield Row("Peak memory of the server", f"{peak:.0f} MB", "120 MB", peak < 120)


def first_check(root: Path) -> Timing:
    """The processor time that the server spends on a project, once it has started."""
    with Client([program("matls")]) as client:
        client.ask("initialize", {"rootUri": None, "capabilities": CAPABILITIES})
        started = client.cpu_ms()
        event = {"added": [{"uri": root.as_uri(), "name": ""}], "removed": []}
        client.send(method="workspace/didChangeWorkspaceFolders", params={"event": event})
        return Timing(client.settle() - started, client.megabytes("VmHWM"))


def _start_up(root: Path, document: Document) -> Iterator[Row]:
    samples: dict[str | None, list[tuple[float, float]]] = {None: [], "push": [], "pull": []}
    for _ in range(9):
        for peer, times in samples.items():
            with connected(root, document, peer) as (client, editing):
                times.append(((time.perf_counter() - client.spawned) * 1000, timed(editing.hover)))
    ours, push, pull = (statistics.median(each[0] for each in times) for times in samples.values())
    yield faster("Spawn to first diagnostics", ours, push, "JSON server, push,", 2)
    yield faster("The same", ours, pull, "JSON server, pull,")
    following = statistics.median(each[1] for each in samples[None])
    yield Row("The next request, a hover", f"{following:.1f} ms")


def _while_loading(client: Client, editing: Editing) -> Iterator[Row]:
    completions, hovers, start = [], [], time.perf_counter()
    while "end" not in client.progress:
        time.sleep(_TYPING_PAUSE_SECONDS)
        completions.append(timed(lambda: editing.complete(_TEXTURE)))
        time.sleep(_TYPING_PAUSE_SECONDS)
        hovers.append(timed(editing.hover))
    yield Row("First check of the project, while typing", f"{time.perf_counter() - start:.1f} s")
    for name, samples in (("Texture completion", completions), ("Hover", hovers)):
        found = latency(samples)
        yield Row(f"{name} during that check", str(found), "p99 20 ms", found.p99 < 20)


def _beside(ours: Editing, peer: Editing) -> Iterator[Row]:
    for name, feature in (
        ("Edit to diagnostics", Editing.edit),
        ("Hover", Editing.hover),
        ("Completion", Editing.complete),
    ):
        pairs = [(timed(partial(feature, ours)), timed(partial(feature, peer))) for _ in range(500)]
        mine, theirs = (latency(list(each[1:])) for each in zip(*pairs, strict=True))
        is_met = mine.p50 < theirs.p50 + 1 and mine.p99 < 5
        yield Row(name, f"{mine}; JSON server, pull, {theirs}", "p50 within 1 ms; p99 5 ms", is_met)
    found = repeated(lambda: ours.complete(_TEXTURE))
    yield Row("Completion among 5,000 textures", str(found), "p99 10 ms", found.p99 < 10)
