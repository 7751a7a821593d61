"""A blocking client that speaks plain JSON to a language server, and so adds next to no delay."""

from __future__ import annotations

import json
import subprocess
import time
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from typing import Any

Message = dict[str, Any]

CAPABILITIES = {
    "window": {"workDoneProgress": True},
    "workspace": {
        "workspaceEdit": {"documentChanges": True, "resourceOperations": ["create", "rename"]}
    },
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True, "codeDescriptionSupport": True},
        "hover": {"contentFormat": ["markdown"]},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "completion": {
            "completionItem": {
                "snippetSupport": True,
                "documentationFormat": ["markdown"],
                "resolveSupport": {"properties": ["documentation"]},
            }
        },
    },
}


class Client:
    def __init__(self, command: Sequence[str], env: dict[str, str] | None = None) -> None:
        self.spawned = time.perf_counter()
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env
        )
        assert self.process.stdin
        assert self.process.stdout
        self.input, self._output = self.process.stdin, self.process.stdout
        self.diagnostics: dict[str, list[Message]] = {}
        self.progress: list[str] = []
        self.requests: list[str] = []
        self._ids = count()

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *exception: object) -> None:
        self.process.kill()
        self.process.communicate()

    def send_bytes(self, body: bytes, header: bytes = b"Content-Length: %d\r\n\r\n") -> None:
        self.input.write(header % len(body) + body)
        self.input.flush()

    def send(self, **message: object) -> None:
        self.send_bytes(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def receive(self, wanted: Callable[[Message], object]) -> Message:
        """Reads up to the message that is wanted, agreeing to whatever the server asks."""
        while True:
            length = 0
            while line := self._output.readline().strip():
                length = int(line[15:]) if line.startswith(b"Content-Length:") else length
            if not length:
                raise EOFError("the server has gone")
            message: Message = json.loads(self._output.read(length))
            method, params = message.get("method"), message.get("params", {})
            if method == "textDocument/publishDiagnostics":
                self.diagnostics[params["uri"]] = params["diagnostics"]
            elif method == "$/progress":
                self.progress.append(params["value"]["kind"])
            if method and "id" in message:
                self.requests.append(method)
                self.send(id=message["id"], result=None)
            elif wanted(message):
                return message

    def ask(self, method: str, params: object = None) -> Message:
        id = next(self._ids)
        self.send(id=id, method=method, params=params)
        return self.receive(lambda message: message.get("id") == id)

    def initialize(self, root: Path | None, capabilities: Message = CAPABILITIES) -> Message:
        params = {
            "processId": None,
            "rootUri": root and root.as_uri(),
            "capabilities": capabilities,
        }
        reply = self.ask("initialize", params)
        self.send(method="initialized", params={})
        return reply

    def open(self, uri: str, text: str, language: str = "vmat") -> None:
        item = {"uri": uri, "languageId": language, "version": 0, "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": item})

    def edit(self, uri: str, version: int, text: str) -> None:
        params = {
            "textDocument": {"uri": uri, "version": version},
            "contentChanges": [{"text": text}],
        }
        self.send(method="textDocument/didChange", params=params)

    def published(
        self, uri: str, wanted: Callable[[list[Message]], object] = lambda _: True
    ) -> None:
        self.receive(
            lambda message: (
                message.get("method") == "textDocument/publishDiagnostics"
                and message["params"]["uri"] == uri
                and wanted(message["params"]["diagnostics"])
            )
        )

    def cpu_ms(self) -> float:
        """Linux only."""
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return 10.0 * (int(fields[11]) + int(fields[12]))

    def settle(self) -> float:
        """Reads on until the server is idle, and returns the processor time that it has used."""
        used = -1.0
        while self.cpu_ms() - used > 10:
            used, until = self.cpu_ms(), time.monotonic() + 0.4
            while time.monotonic() < until:
                self.ask("no/such")
                time.sleep(0.1)
        return used

    def megabytes(self, measure: str = "VmRSS") -> float:
        """Linux only."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition(f"{measure}:")[2].split()[0]) / 1024
