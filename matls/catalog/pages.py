"""Writes a rule's page, for `--explain`, the editor and the docs alike."""

from __future__ import annotations

import inspect
from collections.abc import Sequence

from matls.core.findings import Example, Rule, Sample
from matls.formats import load


def explanation(rule: Rule) -> str:
    """As Markdown, a line for each paragraph."""
    paragraphs = inspect.cleandoc(rule.explanation).split("\n\n")
    return "\n\n".join(" ".join(each.split()) for each in paragraphs)


def summary(rule: Rule) -> str:
    """The first sentence."""
    return explanation(rule).split(". ")[0].split("\n")[0].removesuffix(".") + "."


def scope(rule: Rule) -> str:
    return load(rule.format).title if rule.format else "any engine"


def meaning(rule: Rule) -> str:
    return f"**{rule.severity.capitalize()}**, in {scope(rule)}. {explanation(rule)}"


def page(rules: Sequence[Rule], heading: str = "#") -> str:
    """The Markdown for the rules of one code."""
    parts = [f"{heading} {rules[0].code}"]
    for rule in rules:
        parts.append(meaning(rule))
        # The files that both examples share are only their setting.
        changed = {path: each for path, each in rule.good.items() if rule.bad.get(path) != each}
        if rule.bad:
            parts += ["Bad:", _example(rule.bad), "Good:", _example(changed or rule.good)]
    return "\n\n".join(parts) + "\n"


def _example(example: Example) -> str:
    lines = []
    for path, content in example.items():
        if isinstance(content, str):
            lines += [f"==> {path}", content.rstrip("\n")]
        else:
            what = content.description if isinstance(content, Sample) else "a link to nothing"
            lines.append(f"==> {path} ({what})")
    return "```text\n" + "\n".join(lines) + "\n```"
