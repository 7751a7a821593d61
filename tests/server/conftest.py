"""A real `matls` on real pipes, as each of three editors would start it."""

import asyncio
import sys
from pathlib import Path

import pytest
from lsprotocol import types as lsp
from pytest_lsp import ClientServerConfig, client_capabilities


class Editor:
    def __init__(self, client, project, profile):
        self.client = client
        self.project = project
        self.capabilities = client_capabilities(profile)
        self.texts = {}
        self.versions = {}

    async def start(self, folder="."):
        folders = folder and [lsp.WorkspaceFolder(self.uri(folder), "project")]
        params = lsp.InitializeParams(capabilities=self.capabilities, workspace_folders=folders)
        self.server = (await self.client.initialize_session(params)).capabilities
        self.unit = lsp.PositionEncodingKind(self.server.position_encoding).value
        return self

    def uri(self, name):
        return name if ":" in name else (self.project.root / name).as_uri()

    def document(self, name):
        return lsp.TextDocumentIdentifier(self.uri(name))

    def open(self, name, text=None, language="vmat"):
        text = self.project.read(name).lstrip("\ufeff") if text is None else text
        self.texts[name], self.versions[name] = text, 1
        item = lsp.TextDocumentItem(self.uri(name), language, 1, text)
        self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))

    def type(self, name, text):
        self.texts[name] = text
        self.versions[name] += 1
        identifier = lsp.VersionedTextDocumentIdentifier(self.versions[name], self.uri(name))
        change = lsp.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(identifier, [change]))

    def close(self, name):
        del self.texts[name]
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(self.document(name)))

    def _width(self, text):
        return (
            len(text.encode(self.unit + "-le" * (self.unit != "utf-8"))) * 8 // int(self.unit[4:])
        )

    def after(self, name, text):
        """The parameters for a cursor just after `text`."""
        before = self.texts[name][: self.texts[name].index(text) + len(text)]
        position = lsp.Position(before.count("\n"), self._width(before.rpartition("\n")[2]))
        return {"text_document": self.document(name), "position": position}

    def _index(self, text, position):
        lines = text.split("\n")
        line = lines[position.line]
        column = next(
            n for n in range(len(line) + 1) if self._width(line[:n]) == position.character
        )
        return sum(len(each) + 1 for each in lines[: position.line]) + column

    def text_at(self, name, span):
        text = self.texts.get(name) or self.project.read(name)
        return text[self._index(text, span.start) : self._index(text, span.end)]

    def edited(self, text, edits):
        spans = [
            (self._index(text, e.range.start), self._index(text, e.range.end), e) for e in edits
        ]
        for start, end, edit in sorted(spans, key=lambda each: each[:2], reverse=True):
            text = text[:start] + edit.new_text + text[end:]
        return text

    def apply(self, edit):
        """Carry out a workspace edit, saving each file."""
        for uri, edits in (edit.changes or {}).items():
            self._edit(uri, edits)
        for change in edit.document_changes or ():
            if isinstance(change, lsp.CreateFile):
                self.project.write({self._name(change.uri): ""})
            elif isinstance(change, lsp.RenameFile):
                Path(self._name(change.old_uri)).rename(self._name(change.new_uri))
            else:
                self._edit(change.text_document.uri, change.edits)

    def _name(self, uri):
        return uri.removeprefix(self.project.root.as_uri() + "/")

    def _edit(self, uri, edits):
        name = self._name(uri)
        text = self.edited(self.texts.get(name) or self.project.read(name), edits)
        self.project.write({name: text})
        if name in self.texts:
            self.type(name, text)

    async def until(self, condition):
        async with asyncio.timeout(30):
            while not condition():
                await asyncio.sleep(0.005)

    async def shows(self, name, *codes):
        """Wait until the file's errors and warnings are these, and return them."""

        def shown():
            published = self.client.diagnostics.get(self.uri(name))
            return published and [each for each in published if each.severity <= 2]

        try:
            await self.until(
                lambda: shown() is not None and tuple(e.code for e in shown()) == codes
            )
        except TimeoutError:
            raise AssertionError(f"{name} shows {shown()}, not {codes}") from None
        return shown()


@pytest.fixture(params=["visual-studio-code", "neovim@v0.11.0", "emacs"])
async def editor(request, project):
    client = await ClientServerConfig([sys.executable, "-m", "matls.server"]).start()
    yield Editor(client, project, request.param)
    await client.shutdown_session()
    await client.stop()
