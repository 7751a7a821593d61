"""What a server owes even to a client that misbehaves."""

import os
import sys

import pytest

from benchmarks.lsp_client import Client
from matls.formats.veduta.examples import vmat

COMMAND = [sys.executable, "-m", "matls.server", "--stdio"]
HOVER = "textDocument/hover"


@pytest.fixture
def client():
    with Client(COMMAND) as started:
        yield started


def test_every_bad_request_gets_an_error_and_the_server_lives(client):
    assert client.ask(HOVER, {})["error"]["code"] == -32002
    odd = {"textDocument": {"hover": {"contentFormat": ["parchment"]}}, "general": 7}
    assert client.initialize(None, odd)["result"]["capabilities"]["hoverProvider"]
    client.open("untitled:1", '{"alpha": "\ud800"}')
    document = {"textDocument": {"uri": "untitled:1"}}
    assert client.ask(HOVER, document)["error"]["code"] == -32602
    assert (
        client.ask(HOVER, document | {"position": {"line": -1, "character": 0}})["error"]["code"]
        == -32602
    )
    assert client.ask("no/such")["error"]["code"] == -32601
    for body, code in ((b"{", -32700), (b"\xff\xfe\xff", -32700), (b"[]", -32600)):
        client.send_bytes(body, b"content-length: %d\n\n")
        assert client.receive(lambda message: "error" in message)["error"]["code"] == code
    assert (
        client.ask(HOVER, document | {"position": {"line": 9, "character": 999}})["result"] is None
    )
    assert (
        "transparency"
        in client.ask(HOVER, document | {"position": {"line": 0, "character": 3}})["result"][
            "contents"
        ]["value"]
    )


def test_it_exits_when_its_input_ends(client):
    client.initialize(None)
    client.input.close()
    assert client.process.wait(20) == 0
    client.process.stdin = None


@pytest.mark.parametrize(("shuts_down", "status"), [(True, 0), (False, 1)])
def test_exit_status(client, shuts_down, status):
    client.initialize(None)
    if shuts_down:
        client.ask("shutdown")
    client.send(method="exit")
    assert client.process.wait(20) == status


def test_the_home_folder_is_never_walked(project):
    project.write(vmat('"unlit": 1') | {"lone.vmat": "{}", "game/a.vmat": "{}"})
    home = {"HOME": str(project.root), "USERPROFILE": str(project.root)}
    with Client(COMMAND, os.environ | home) as client:
        client.initialize(project.root)
        client.open((project.root / "lone.vmat").as_uri(), "{}")
        # A folder added afterwards is walked, so by then a walk of home would have shown.
        event = {
            "added": [{"uri": (project.root / "game").as_uri(), "name": "game"}],
            "removed": [],
        }
        client.send(method="workspace/didChangeWorkspaceFolders", params={"event": event})
        client.published((project.root / "game/a.vmat").as_uri())
        assert len(client.ask("workspace/symbol", {"query": "crate"})["result"]) == 0
        assert sorted(uri.rpartition("/")[2] for uri in client.diagnostics) == [
            "a.vmat",
            "lone.vmat",
        ]


def test_a_cancelled_request_is_not_worked_on(client, project):
    project.write({f"assets/materials/m{n}.vmat": '{"veduta": "material/1"}' for n in range(99)})
    client.initialize(project.root)
    search = {"method": "workspace/symbol", "params": {"query": "m"}}
    for id in range(100, 200):
        client.send(id=id, **search)
    client.send(method="$/cancelRequest", params={"id": 199})
    assert client.receive(lambda message: message.get("id") == 199)["error"]["code"] == -32800


def test_nothing_is_sent_that_the_client_did_not_announce(client, project):
    uri = (project.write(vmat()).root / "assets/materials/crate.vmat").as_uri()
    client.initialize(project.root, {"workspace": {"applyEdit": True}})
    client.open(uri, '{"veduta": "material/1", "alpha": "blnd"}')
    place, document = {"line": 0, "character": 36}, {"textDocument": {"uri": uri}}
    request = document | {"range": {"start": place, "end": place}, "context": {"diagnostics": []}}
    (action,) = client.ask("textDocument/codeAction", request)["result"]
    assert set(action) == {"title", "command", "arguments"}
    del action["title"]
    assert "error" not in client.ask("workspace/executeCommand", action)
    items = client.ask("textDocument/completion", document | {"position": place})["result"]["items"]
    assert items
    assert all(each.get("kind", 1) <= 18 and "insertTextFormat" not in each for each in items)


def test_a_refusal_logs_no_traceback(capfd):
    with Client(COMMAND) as client:
        client.initialize(None)
        client.open("untitled:1", "{}")
        at = {"textDocument": {"uri": "untitled:1"}, "position": {"line": 0, "character": 1}}
        assert "error" in client.ask("textDocument/rename", at | {"newName": "a"})
        client.ask("shutdown")
    assert capfd.readouterr().err == ""


def test_signature_help_names_the_parameter_at_the_cursor(client):
    client.initialize(None)
    client.open("untitled:1", "// @shader post\nfn f() { let a = mix(1, ", "wgsl")
    at = {"textDocument": {"uri": "untitled:1"}, "position": {"line": 1, "character": 24}}
    found = client.ask("textDocument/signatureHelp", at)["result"]
    (signature,) = found["signatures"]
    assert "mix(" in signature["label"]
    assert (len(signature["parameters"]), found["activeParameter"]) == (3, 1)


def test_progress_begins_and_ends_on_a_large_project(client, project):
    project.write({f"assets/materials/m{n}.vmat": '{"unlit": 1}' for n in range(3000)})
    client.initialize(project.root)
    client.receive(lambda _: "end" in client.progress)
    assert client.progress[0] == "begin"
    assert set(client.progress[1:-1]) <= {"report"}


def test_a_folder_that_is_removed_takes_its_diagnostics_along(client, project):
    uri = (project.write({"game/a.vmat": "{}"}).root / "game/a.vmat").as_uri()
    folders = [{"uri": (project.root / "game").as_uri(), "name": "game"}]
    client.initialize(None)
    for added, removed, wanted in ((folders, [], bool), ([], folders, [].__eq__)):
        event = {"added": added, "removed": removed}
        client.send(method="workspace/didChangeWorkspaceFolders", params={"event": event})
        client.published(uri, wanted)
    assert client.diagnostics == {uri: []}
