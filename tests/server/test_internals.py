import io
import re
from concurrent.futures import wait
from pathlib import Path

import matls
from matls.images import png
from matls.server import internals, loop
from matls.server.app import create_server


def test_only_one_module_reaches_into_pygls():
    sources = Path(matls.__file__).parent.rglob("*.py")
    pattern = r"\.protocol\.\w|pygls\.(?:io_|feature_manager|protocol)"
    reaching = [each.name for each in sources if re.search(pattern, each.read_text("utf-8"))]
    assert reaching == ["internals.py"]


def test_hovers_with_pictures_leave_nothing_behind(project):
    text = '{"veduta": "texture/1", "size": [4, 4], "layers": [{"type": "image", "path": "a.png"}]}'
    project.write({"assets/textures/a.vtex": text, "assets/a.png": png.sample()})
    server, output = create_server(), io.BytesIO()
    internals.write_to(server, output)
    waiting = server.protocol._request_futures

    def ask(id, method, params):
        loop._handle(server, {"jsonrpc": "2.0", "id": id, "method": method, "params": params})
        wait(list(waiting.values()), timeout=10)

    markdown = {"textDocument": {"hover": {"contentFormat": ["markdown"]}}}
    options = {"editor": "vscode"}
    ask(0, "initialize", {"capabilities": markdown, "initializationOptions": options})
    at = {
        "textDocument": {"uri": (project.root / "assets/textures/a.vtex").as_uri()},
        "position": {"line": 0, "character": text.index("a.png")},
    }
    for id in range(1, 21):
        ask(id, "textDocument/hover", at)
    server.thread_pool.shutdown()
    server.incremental.stop_watching()
    assert output.getvalue().count(b"![preview]") == 20
    assert len(waiting) <= 2
