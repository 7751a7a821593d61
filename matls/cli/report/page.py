"""Puts the report's facts, pictures, style and script into one HTML file."""

from __future__ import annotations

import base64
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from string import Template

from matls.cli.report.facts import Record


def page_of(title: str, facts: Record, pictures: Sequence[str | None]) -> str:
    """Users' text is only ever in the JSON, which the script shows as text."""
    style, script, page = (
        Path(__file__).with_name(f"page.{each}").read_text("utf-8")
        for each in ("css", "js", "html")
    )
    numbers = {each: number for number, each in enumerate(dict.fromkeys(pictures))}
    shown = {"title": title, "pictures": list(numbers), "pictureOf": [numbers[p] for p in pictures]}
    data = json.dumps(facts | shown, separators=(",", ":")).replace("<", "\\u003c")
    policy = (
        f"default-src 'none'; img-src data:; style-src {_hash(style)}; script-src {_hash(script)}"
    )
    return Template(page).substitute(policy=policy, style=style, script=script, data=data)


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
