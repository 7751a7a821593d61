"""Each rule's page, made when it is first wanted, so that a code's link needs no network."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from matls import catalog
from matls.catalog import pages
from matls.server.client import Client
from matls.workspace.cache import own_folder

METHOD = "matls/explain"


def explain(params: Any) -> str | None:
    """Takes a `code`, and gives its page as Markdown."""
    return _page(str(getattr(params, "code", "")))


def link(client: Client, code: str) -> str | None:
    if not client.code_links:
        return None
    # Our extension's command asks for the page, and renders it.
    return f"command:matls.explain?{quote(json.dumps([code]))}" if client.is_vscode else _file(code)


def _page(code: str) -> str | None:
    rules = catalog.rules_by_code().get(code)
    return pages.page(rules) if rules else None


@cache
def _file(code: str) -> str | None:
    folder, page = own_folder("matlint-rules"), _page(code)
    if not (folder and page):
        return None
    path = Path(folder, f"{code}.md").absolute()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(page, encoding="utf-8")
    except OSError:
        return None
    return path.as_uri()
