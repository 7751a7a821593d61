"""Everything that changes text: quick fixes, fix-all, rename and formatting."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from matls.check.fixing import Fixer
from matls.core.edits import difference, text_edits_of
from matls.core.findings import Create, Fix, TextEdit
from matls.features import rename
from matls.features.formatting import CannotFormat, format_edits
from matls.features.renaming import Renaming
from matls.server.core import Server
from matls.server.diagnostics import accepted_hints, to_lsp
from matls.server.documents import Document

QUICK_FIX = "quickfix"
FIX_ALL = "source.fixAll.matls"
APPLY = "matls.applyEdit"
_START = lsp.Range(lsp.Position(0, 0), lsp.Position(0, 0))


def code_actions(
    ls: Server, params: lsp.CodeActionParams
) -> Sequence[lsp.CodeAction | lsp.Command]:
    document = ls.documents.by_uri.get(params.text_document.uri)
    # Saving a file that the editor misread would lose the bytes that it could not decode.
    if document is None or document.is_misread:
        return []
    ls.incremental.check_now(document.path)
    only = [getattr(each, "value", each) for each in params.context.only or ()]
    actions: list[lsp.CodeAction] = []
    if not only or QUICK_FIX in only:
        actions += _quick_fixes(ls, document, params.range)
    # Editors ask at every move of the cursor, which is too often to fix a whole file.
    is_asked = params.context.trigger_kind != lsp.CodeActionTriggerKind.Automatic
    if any(f"{FIX_ALL}.".startswith(f"{each}.") for each in only) or (is_asked and not only):
        actions += _fix_all(ls, document)
    if not ls.client.action_literals:
        commands = [
            lsp.Command(title=each.title, command=APPLY, arguments=[each.edit]) for each in actions
        ]
        return commands if ls.client.applies_edits else []
    for action in actions:
        if not any(f"{action.kind}.".startswith(f"{each}.") for each in ls.client.action_kinds):
            action.kind = None
    return actions


def apply_edit(ls: Server, edit: lsp.WorkspaceEdit) -> None:
    """The command that stands for a code action, in a client that knows only commands."""
    ls.workspace_apply_edit(lsp.ApplyWorkspaceEditParams(edit))


def _quick_fixes(ls: Server, document: Document, within: lsp.Range) -> Iterator[lsp.CodeAction]:
    report, lines = ls.incremental.reports.get(document.path), ls.lines(document.path)
    ranges = (
        [
            (each, lines.range(each.span))
            for each in (*report.diagnostics, *accepted_hints(report))
            if each.fixes
        ]
        if report
        else []
    )
    touched = [each for each, at in ranges if at.start <= within.end and within.start <= at.end]
    # The cursor is often near the word and not on it.
    nearby = (
        each
        for each, at in ranges
        if at.start.line <= within.end.line and within.start.line <= at.end.line
    )
    for diagnostic in touched or nearby:
        for fix in diagnostic.fixes:
            if edit := _edit_of(ls, document, fix):
                yield lsp.CodeAction(
                    title=fix.title,
                    kind=QUICK_FIX,
                    diagnostics=[to_lsp(ls, document.path, diagnostic, lines)],
                    is_preferred=fix is diagnostic.fixes[0]
                    if ls.client.preferred_actions
                    else None,
                    edit=edit,
                )


def _edit_of(ls: Server, document: Document, fix: Fix) -> lsp.WorkspaceEdit | None:
    """None if the client cannot make it."""
    new_files = [each for each in fix.edits if isinstance(each, Create)]
    text_edits = [
        each for each in text_edits_of(fix) if each.text or each.span.end > document.hidden
    ]
    if (new_files and not ls.client.creates_files) or not (new_files or text_edits):
        return None
    return _workspace_edit(ls, {document.path: text_edits} if text_edits else {}, new_files)


def _fix_all(ls: Server, document: Document) -> Iterator[lsp.CodeAction]:
    report = ls.incremental.reports.get(document.path)
    if report and any(fix.safe for each in report.diagnostics for fix in each.fixes):
        fixed = Fixer(ls.checker, unsafe=False).fix(document.path, document.data)
        old = document.data[document.hidden :]
        new = fixed.data.removeprefix(document.data[: document.hidden])
        if new != old:
            edit = _workspace_edit(ls, {document.path: [difference(old, new, document.hidden)]})
            yield lsp.CodeAction("Apply all safe fixes", FIX_ALL, edit=edit)


def _workspace_edit(
    ls: Server,
    text_edits: Mapping[str, Sequence[TextEdit]],
    new_files: Sequence[Create] = (),
    move: tuple[str, str] | None = None,
) -> lsp.WorkspaceEdit:
    uri = ls.documents.uri
    texts = {path: _text_edits(ls, path, each) for path, each in text_edits.items()}
    if not (ls.client.document_changes or new_files or move):
        return lsp.WorkspaceEdit(changes={uri(path): each for path, each in texts.items()})
    changes: list[lsp.TextDocumentEdit | lsp.CreateFile | lsp.RenameFile | lsp.DeleteFile] = []
    for new in new_files:
        changes.append(lsp.CreateFile(uri(new.path)))
        texts[new.path] = [lsp.TextEdit(_START, new.text)]
    for path, each in texts.items():
        version = ls.documents.by_path[path].version if path in ls.documents.by_path else None
        identifier = lsp.OptionalVersionedTextDocumentIdentifier(uri(path), version)
        changes.append(lsp.TextDocumentEdit(identifier, each))
    if move:
        changes.append(lsp.RenameFile(uri(move[0]), uri(move[1])))
    return lsp.WorkspaceEdit(document_changes=changes)


def _text_edits(ls: Server, path: str, text_edits: Sequence[TextEdit]) -> list[lsp.TextEdit]:
    lines = ls.lines(path)
    return [lsp.TextEdit(lines.range(span), text) for span, text in text_edits]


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
    return _workspace_edit(ls, renaming.edits, move=renaming.move)


def will_rename_files(ls: Server, params: lsp.RenameFilesParams) -> lsp.WorkspaceEdit | None:
    renaming = Renaming()
    for each in params.files:
        old, new = ls.documents.path(each.old_uri), ls.documents.path(each.new_uri)
        if old and new:
            ls.answer(
                "move",
                partial(rename.follow_move, ls.checker, old, new, renaming, ls.stranded),
                blocking=True,
            )
    ls.answer("move baseline", partial(renaming.finish, ls.checker))
    ls.stranded |= renaming.stranded
    for caveat in renaming.caveats[:3]:
        ls.tell(caveat)
    return _workspace_edit(ls, renaming.edits) if renaming.edits else None


def formatting(ls: Server, params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit] | None:
    indent = " " * min(params.options.tab_size, 16) if params.options.insert_spaces else "\t"
    try:
        found, lines = ls.in_document("formatting", params, partial(format_edits, indent=indent))
    except CannotFormat:
        return []
    return (
        None if found is None else [lsp.TextEdit(lines.range(span), text) for span, text in found]
    )
