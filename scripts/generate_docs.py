"""Writes the files that come from the declarations: `python -m scripts.generate_docs`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from matls import catalog
from matls.catalog import pages
from matls.core.text import code_span, markdown_text
from matls.formats import TABLE
from matls.formats.base.keyed import KeyedKind
from matls.shapes import Field, ListOf, MapOf, OneOf, Shape, Variants
from matls.shapes.policy import shown
from scripts import editor_files

ROOT = Path(__file__).parent.parent
_NOTICE = "<!-- Generated from the declarations by `python -m scripts.generate_docs`. -->\n"


def generated() -> dict[Path, str]:
    return {
        ROOT / "docs/rules.md": _rules(),
        ROOT / "docs/fields.md": _fields(),
        ROOT / "editors/vscode/src/file-types.ts": editor_files.typescript(),
        ROOT / "editors/nvim/lua/matls/file_types.lua": editor_files.lua(),
        # Neovim looks for queries only under the plugin's own folder.
        **{
            ROOT / f"editors/nvim/queries/matls_{each.parts[-3]}" / each.name: each.read_text(
                "utf-8"
            )
            for each in ROOT.glob("grammars/*/queries/*.scm")
        },
    }


def _table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    headings = list(headings)
    lines = [headings, ["---"] * len(headings), *rows]
    cells = (
        [" ".join(cell.split()).replace("|", "\\|").replace("\\\\|", "\\|") for cell in line]
        for line in lines
    )
    return "".join(f"| {' | '.join(line)} |\n" for line in cells)


def _rules() -> str:
    by_code = catalog.rules_by_code()
    index = _table(
        ["Code", "Engine", "Severity", "Meaning"],
        (
            [f"[{code}](#{code})", pages.scope(rule), rule.severity, pages.summary(rule)]
            for code, rules in by_code.items()
            for rule in rules
        ),
    )
    introduction = (
        "An **error** is what the engine refuses. A **warning** is what it accepts but is very\n"
        "likely a mistake. An **info** is advice that a correct file may deserve.\n"
        "`matlint --explain CODE` prints one rule.\n"
    )
    entries = (pages.page(rules, "##") for rules in by_code.values())
    return "\n".join([_NOTICE, "# Rules\n", introduction, index, *entries])


def _fields() -> str:
    parts = [_NOTICE, "# Fields\n", "The keys of each file, as hovers show them.\n"]
    for row in TABLE:
        for kind in row.load().kinds():
            if isinstance(kind, KeyedKind) and (tables := list(_tables(kind.shape, "", {}))):
                parts += [f"## {kind.title}\n", *tables]
    return "\n".join(parts)


def _tables(shape: Shape, path: str, seen: dict[Shape, str]) -> Iterator[str]:
    shape = getattr(shape, "checked_as", shape)
    if isinstance(shape, ListOf | MapOf):
        yield from _tables(shape.item, path + ("[]" if isinstance(shape, ListOf) else ".*"), seen)
        return
    heading = [f"### `{path}`\n"] if path else []
    if shape in seen:
        yield from [*heading, f"As `{seen[shape]}`.\n"]
        return
    if isinstance(shape, Variants):
        fields = _variant_fields(shape)
    else:
        fields = [(field, "") for field in getattr(shape, "declared", {}).values()]
    if fields:
        seen[shape] = path
        yield from heading
        yield _table(["Key", "Takes", "Default", "Meaning"], (_row(*each) for each in fields))
        for field, _ in fields:
            yield from _tables(field.shape, f"{path}.{field.name}".lstrip("."), seen)


def _variant_fields(shape: Variants) -> list[tuple[Field, str]]:
    shared = [shape.tag, *shape.common]
    owners: dict[Field, list[str]] = {}
    for value, record in shape.records.items():
        for field in record.declared.values():
            if field not in shared:
                owners.setdefault(field, []).append(str(value))
    return [(field, "") for field in shared] + [
        (field, f" ({', '.join(values)})") for field, values in owners.items()
    ]


def _row(field: Field, variants: str) -> list[str]:
    default = "required" if field.required else markdown_text(field.default or "")
    meaning = field.doc
    if isinstance(field.shape, OneOf) and len(field.shape.choices) > 1:
        choices = field.shape.choices.items()
        meaning += "".join(f"<br>{code_span(shown(value))}: {doc}" for value, doc in choices if doc)
    return [
        code_span(field.name) + variants,
        markdown_text(field.shape.describe()),
        default,
        meaning,
    ]


if __name__ == "__main__":
    for page, text in generated().items():
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(text, encoding="utf-8", newline="\n")
