"""Times a language server on one open document."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from benchmarks.lsp_client import CAPABILITIES, Client, Message
from benchmarks.timing import Row, program
from benchmarks.workload import Document

_CONFIG = """exclude = ["assets/wip/**"]
indent = 2

[rules]
texel-density-off-target = "off"
unused-texture = "warning"

[per-file-ignores]
"assets/materials/legacy/**" = ["missing-texture", "key-case"]

[formats]
"shaders/fx/*.wgsl" = "nacatamalon"

[dyingstar]
texel-density-target = 512
"""


class Latency(NamedTuple):
    p50: float
    p99: float

    def __str__(self) -> str:
        return f"{self.p50:.2f} / {self.p99:.2f} ms"


def latency(samples: list[float]) -> Latency:
    ranked = sorted(samples)
    return Latency(*(ranked[math.ceil(len(ranked) * share) - 1] for share in (0.5, 0.99)))


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def repeated(action: Callable[[], object], times: int = 300) -> Latency:
    """Leaves out the first call, which loads code."""
    action()
    return latency([timed(action) for _ in range(times)])


class Editing:
    """Opens the document with its fault in. An answer counts only if it agrees with the text."""

    def __init__(
        self, client: Client, document: Document, *, peer: bool = False, pull: bool = False
    ) -> None:
        self._client = client
        self._document = document
        self._pull = pull
        # The peer only warns of what its schema refuses.
        self._severity = 2 if peer else 1
        self._uri = document.path.as_uri()
        self._text = document.path.read_text("utf-8")
        self._versions = count(1)
        self._is_wrong = True
        client.open(self._uri, self._current(0), "json" if peer else "")
        self._await_verdict()

    def _current(self, version: int) -> str:
        text = self._text.replace(self._document.right, self._document.wrong, self._is_wrong)
        return text + " " * (version % 7)

    def _agrees(self, diagnostics: list[Message]) -> bool:
        return any(each["severity"] <= self._severity for each in diagnostics) == self._is_wrong

    def _await_verdict(self) -> None:
        if self._pull:
            assert self._agrees(self.ask("diagnostic")["items"])
        else:
            self._client.published(self._uri, self._agrees)

    def edit(self) -> None:
        self._is_wrong = not self._is_wrong
        version = next(self._versions)
        self._client.edit(self._uri, version, self._current(version))
        self._await_verdict()

    def after_edits(self, feature: Callable[[], object], times: int) -> Latency:
        """Each call is on new text, so that no tree kept from the last can answer it."""
        samples = []
        for _ in range(times + 1):
            self._is_wrong = True
            self.edit()
            samples.append(timed(feature))
        return latency(samples[1:])

    def _position(self, after: str) -> dict[str, int]:
        before = self._text[: self._text.index(after) + len(after)]
        return {"line": before.count("\n"), "character": len(before.rpartition("\n")[2])}

    def ask(self, method: str, after: str | None = None, **more: object) -> Message:
        params: Message = {"textDocument": {"uri": self._uri}, **more}
        if after is not None:
            params["position"] = self._position(after)
        reply = self._client.ask(f"textDocument/{method}", params)
        assert "error" not in reply, reply
        assert reply["result"] or after is None, f"no answer to {method} after {after!r}"
        result: Message = reply["result"]
        return result

    def complete(self, after: str | None = None) -> None:
        assert self.ask("completion", after or self._document.complete_after)["items"]

    def hover(self) -> None:
        self.ask("hover", self._document.hover_after)

    def references(self) -> None:
        self.ask("references", self._document.name_after, context={"includeDeclaration": True})

    def rename(self) -> None:
        self.ask("rename", self._document.name_after, newName=self._document.new_name)

    def features(self) -> dict[str, Callable[[], object]]:
        whole = {"start": {"line": 0, "character": 0}, "end": {"line": 0, "character": 0}}
        spaces = {"tabSize": 2, "insertSpaces": True}
        cursor = self._position(self._document.name_after or self._document.hover_after)
        features: dict[str, Callable[[], object]] = {
            "completion": self.complete,
            "hover": self.hover,
            "outline": lambda: self.ask("documentSymbol"),
            "links": lambda: self.ask("documentLink"),
            "colours": lambda: self.ask("documentColor"),
            "fixes": lambda: self.ask("codeAction", range=whole, context={"diagnostics": []}),
            "format": lambda: self.ask("formatting", options=spaces),
            "format a range": lambda: self.ask("rangeFormatting", range=whole, options=spaces),
            "folding": lambda: self.ask("foldingRange"),
            "selection": lambda: self.ask("selectionRange", positions=[cursor]),
            "highlights": lambda: self.ask("documentHighlight", position=cursor),
            "hints": lambda: self.ask("inlayHint", range={**whole, "end": {**cursor, "line": 60}}),
            "preview": lambda: self._client.ask("matls/preview", {"uri": self._uri}),
        }
        if self._document.name_after:
            features["definition"] = lambda: self.ask("definition", self._document.name_after)
            features |= {"references": self.references, "rename": self.rename}
        return features


def config_rows(scratch: Path, seed: int) -> Iterator[Row]:
    """The requests on a `matlint.toml`."""
    document = Document(scratch / "matlint.toml", "= 512", "= -51", '= "war', "unused-te")
    document.path.write_text(_CONFIG, "utf-8")
    with Client([program("matls")]) as client:
        client.initialize(scratch, CAPABILITIES)
        editing = Editing(client, document)
        requests: dict[str, Callable[[], object]] = {
            "Completion of a severity": editing.complete,
            "Completion of a rule, from all": lambda: editing.complete("[rules]\n"),
            "Completion of a rule, begun": lambda: editing.complete("unused-"),
            "Hover on a rule": editing.hover,
        }
        found = {name: editing.after_edits(each, 300) for name, each in requests.items()}
        for name, taken in (found | {"Edit to diagnostics": repeated(editing.edit)}).items():
            yield Row(f"{name}, p50 / p99", str(taken), "5 ms", taken.p99 < 5)
