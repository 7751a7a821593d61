"""The bundle as a kind of file."""

from __future__ import annotations

from collections.abc import Sequence

from matls.core.findings import Finding
from matls.formats.base import Kind
from matls.formats.ludus.bundle.fields import NEWEST
from matls.formats.ludus.bundle.reader import Bundle
from matls.workspace.disk import Unreadable
from matls.workspace.file import File


class BundleKind(Kind):
    title = "Ludus bundle"
    is_binary = True

    def check(self, file: File) -> Sequence[Finding]:
        return read_bundle(file).findings

    def show(self, file: File) -> Sequence[Sequence[str]] | None:
        from matls.formats.ludus.bundle.table import materials_table

        bundle = read_bundle(file)
        if bundle.version is None:
            return None
        if bundle.version > NEWEST:
            raise Unreadable(f"it is version {bundle.version}, and matlint knows 1 to {NEWEST}")
        return materials_table(bundle)


def read_bundle(file: File) -> Bundle:
    try:
        with file.workspace.stream(file.path) as stream:
            return Bundle(stream)
    except OSError as error:
        raise Unreadable((error.strerror or str(error)).lower()) from None


BUNDLE = BundleKind()
