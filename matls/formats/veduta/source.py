"""What all Veduta sources share: a header, and a file name that is the asset's name."""

from __future__ import annotations

from collections.abc import Sequence

from matls.findings import ERROR, Finding, Rule, value_at
from matls.formats.base.keyed import KeyedKind
from matls.formats.veduta.examples import vmat
from matls.formats.veduta.spelling import is_name, name_fault, tidied_name
from matls.formats.veduta.style import BAD_HEADER, JSON, NOT_AN_OBJECT, GoStyle, header_field
from matls.shapes import Field, Record, rules
from matls.syntax.values import INVALID, Value
from matls.workspace.file import File

BAD_FILE_NAME = Rule(
    "bad-file-name",
    ERROR,
    """An asset's name is its file name without the suffix, so that must be a valid name: 1 to 64
    characters from `a-z`, `0-9`, `_` and `-`, starting with a letter or a digit. Hidden files are
    read too, and fail.""",
    bad=vmat(name="Old Crate"),
    good=vmat(name="old_crate"),
    format="veduta",
)


class SourceKind(KeyedKind):
    """With `partial`, only the declared fields are known to us. `is_asset`: its name matters."""

    def __init__(
        self,
        noun: str,
        *fields: Field,
        partial: bool = False,
        is_asset: bool = True,
        starter: str | None = None,
    ) -> None:
        rest = f",\n{starter}" if starter else "$0"
        super().__init__(
            f"Veduta {noun}",
            JSON,
            Record(header_field(noun), *fields, partial=partial),
            GoStyle(noun, zero_is_absent=noun == "project"),
            {f"Veduta {noun}": f'{{\n  "veduta": "{noun}/1"{rest}\n}}\n'},
        )
        self.defines_names = noun == "texture"
        self._noun = noun
        self._is_asset = is_asset

    def check(self, file: File) -> Sequence[Finding]:
        findings = KeyedKind.check(self, file)
        name = file.name.rpartition(".")[0]
        if is_name(name) or not self._is_asset:
            return findings
        tidy = tidied_name(name.lstrip("."))
        hint = f"; rename it to {tidy}{file.name[len(name) :]}" if tidy else ""
        message = f"file name: {self._noun} {name_fault(name)}{hint}"
        return [Finding(BAD_FILE_NAME, None, message), *findings]

    def judge(self, value: Value, file: File) -> list[Finding] | None:
        if type(value) is not dict:
            return [Finding(rules.WRONG_TYPE, value_at(), NOT_AN_OBJECT)]
        found = KeyedKind.judge(self, value, file)
        if found and any(each.rule is BAD_HEADER for each in found):
            # The file may be of another type altogether, whose keys would all be reported.
            echoes = [rules.MISSING_FIELD]
            if value.get("veduta") is INVALID:
                echoes.append(rules.UNKNOWN_FIELD)
            return [each for each in found if each.rule not in echoes]
        return found
