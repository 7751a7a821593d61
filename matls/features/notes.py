"""What hovers, completions and the reference pages say of a field or a name."""

from __future__ import annotations

from matls.core.answers import Note
from matls.core.text import code_span, markdown_text
from matls.features.looks import look_at
from matls.shapes import Field
from matls.workspace.file import File
from matls.workspace.names import Namespace


def field_note(field: Field) -> Note:
    facts = [f"Takes {markdown_text(field.shape.describe())}."]
    if field.required:
        facts.append("Required.")
    elif field.default is not None:
        default = (
            field.default
            if " " in field.default and field.default[0].isalpha()
            else code_span(field.default)
        )
        facts.append(f"Default: {default}.")
    return Note(
        "\n\n".join(filter(None, [f"**{code_span(field.name)}**", field.doc, " ".join(facts)]))
    )


def name_note(file: File, namespace: Namespace, name: str) -> Note | None:
    target = namespace.find(file, name)
    note = target and namespace.describe(file, name, target)
    if target is None or note is None:
        return None
    return note._replace(picture=note.picture or look_at(file, target))
