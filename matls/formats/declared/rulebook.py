"""A declaration's schema, read from its files, and what is wrong with the two."""

from __future__ import annotations

from functools import cached_property, partial

from matls.core.findings import WARNING
from matls.core.settings import Declaration
from matls.formats.declared.fields import Misfit, misfits
from matls.schema.document import Schema
from matls.schema.reader import SchemaReader
from matls.schema.validation import Validator
from matls.syntax.json import Dialect, Json
from matls.syntax.values import Value
from matls.workspace import Workspace
from matls.workspace.disk import Unreadable


def _json(takes_comments: bool) -> Json:
    # Nothing is known of the engine's parser, so what most parsers take is only a warning.
    return Json(
        Dialect(
            byte_order_mark=WARNING,
            duplicate_keys=WARNING,
            keeps_lone_surrogates=True,
            takes_comments=takes_comments,
        )
    )


JSON, COMMENTED_JSON = _json(False), _json(True)


class Rulebook:
    """Get it through `memo`. `unreadable` says why there is no schema; anything then passes."""

    def __init__(self, workspace: Workspace, declaration: Declaration) -> None:
        self.unreadable: str | None = None
        self._declaration = declaration
        read = partial(_read, workspace)
        try:
            value = read(declaration.schema)
        except Unreadable as error:
            value, self.unreadable = True, str(error)
        self.schema = Schema(value, declaration.schema, read)
        self.reader = SchemaReader(self.schema)

    @cached_property
    def validator(self) -> Validator:
        return Validator(self.schema)

    @cached_property
    def misfits(self) -> list[Misfit]:
        """In a faulty schema, a field may only seem to be missing."""
        fields = self._declaration.colours or self._declaration.references
        if not fields or self.validator.flaws:
            return []
        return list(misfits(self.reader.shape(self.schema.value), self._declaration))


def _read(workspace: Workspace, path: str) -> Value:
    return COMMENTED_JSON.read_strictly(workspace.read(path))
