"""Rename and formatting."""

from __future__ import annotations

from functools import partial

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from matls.features import rename
from matls.features.formatting import CannotFormat, format_edits
from matls.features.rename_plan import Renaming
from matls.server.core import Server
from matls.server.workspace_edits import workspace_edit


def _refusal(reason: object) -> JsonRpcException:
    return JsonRpcException(str(reason), lsp.LSPErrorCodes.RequestFailed.value)


def prepare_rename(
    ls: Server, params: lsp.PrepareRenameParams
) -> lsp.PrepareRenamePlaceholder | None:
    try:
        found, lines = ls.at_cursor("rename", params, rename.prepare)
    except rename.Refused as reason:
        raise _refusal(reason) from None
    return found and lsp.PrepareRenamePlaceholder(lines.range(found[1]), found[0].name)


def rename_at(ls: Server, params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
    plan = partial(rename.rename, ls.checker, typed=params.new_name)
    try:
        renaming, _ = ls.at_cursor("rename", params, plan, blocking=True)
    except rename.Refused as reason:
        raise _refusal(reason) from None
    if renaming is None:
        return None
    if renaming.move and not ls.client.renames_files:
        raise _refusal("This renames a file too, which the editor cannot do for a language server.")
    for caveat in renaming.caveats:
        ls.tell(caveat)
    return workspace_edit(ls, renaming.edits, move=renaming.move)


def will_rename_files(ls: Server, params: lsp.RenameFilesParams) -> lsp.WorkspaceEdit | None:
    renaming = Renaming()
    for each in params.files:
        old, new = ls.documents.path(each.old_uri), ls.documents.path(each.new_uri)
        if old and new:
            # VS Code asks about our own moves too, when their edits are made and not yet saved.
            renaming.about_to_be_saved.update(ls.edited_with.pop((old, new), ()))
            ls.answer(
                "move",
                partial(rename.follow_move, ls.checker, old, new, renaming, ls.stranded),
                blocking=True,
            )
    ls.answer("move baseline", partial(renaming.finish, ls.checker))
    ls.stranded |= renaming.stranded
    for caveat in renaming.caveats[:3]:
        ls.tell(caveat)
    return workspace_edit(ls, renaming.edits) if renaming.edits else None


def formatting(
    ls: Server, params: lsp.DocumentFormattingParams | lsp.DocumentRangeFormattingParams
) -> list[lsp.TextEdit] | None:
    indent = " " * min(params.options.tab_size, 16) if params.options.insert_spaces else "\t"
    try:
        found, lines = ls.in_document("formatting", params, partial(format_edits, indent=indent))
    except CannotFormat:
        return []
    return (
        None if found is None else [lsp.TextEdit(lines.range(span), text) for span, text in found]
    )


def range_formatting(ls: Server, params: lsp.DocumentRangeFormattingParams) -> list[lsp.TextEdit]:
    """Whole lines. An edit counts for the line that it ends on, since it sets that one's indent."""
    start, end = params.range.start, params.range.end
    last = end.line - (end.character == 0 and end.line > start.line)
    return [e for e in formatting(ls, params) or () if start.line <= e.range.end.line <= last]
