"""Quick fixes and fix-all."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from functools import partial

from lsprotocol import types as lsp

from matls.check.accepting import NEVER_ACCEPTED
from matls.check.fixing import Fixer
from matls.check.reports import Diagnostic
from matls.config import CONFIG_NAME
from matls.core.edits import difference
from matls.core.text import UTF8_MARK
from matls.features.cures import Cure, cure_of, ignoring
from matls.server.core import Server
from matls.server.diagnostics import accepted_hints, to_lsp
from matls.server.documents import Document
from matls.server.workspace_edits import workspace_edit
from matls.syntax.rules import BYTE_ORDER_MARK
from matls.workspace import disk
from matls.workspace.paths import is_within
from matls.workspace.writing import replace_file

QUICK_FIX = "quickfix"
FIX_ALL = "source.fixAll.matls"
APPLY = "matls.applyEdit"
REMOVE_MARK = "matls.removeByteOrderMark"
# Our own clients have this: it saves the other files that a fix edited, and shows a new one.
_FINISH = "matls.finishFix"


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
            lsp.Command(title=each.title, command=APPLY, arguments=[each.edit])
            for each in actions
            if each.edit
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
        [(each, lines.range(each.span)) for each in (*report.diagnostics, *accepted_hints(report))]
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
    chosen = touched or list(nearby)
    for diagnostic in chosen:
        for fix in diagnostic.fixes:
            work = partial(cure_of, ls.checker, document.path, fix)
            if action := _action(ls, document, diagnostic, ls.answer("fix", work)):
                if ls.client.preferred_actions:
                    action.is_preferred = fix is diagnostic.fixes[0]
                yield action
    excusable = {
        each.code: each
        for each in chosen
        if not each.hides_others and each.code not in NEVER_ACCEPTED
    }
    roots = [each for each in ls.documents.roots if is_within(document.path, each)]
    for code, diagnostic in () if ls.documents.is_stand_in(document.path) else excusable.items():
        work = partial(ignoring, ls.checker, document.path, code, roots)
        if action := _action(ls, document, diagnostic, ls.answer("fix", work)):
            yield action


def _action(
    ls: Server, document: Document, diagnostic: Diagnostic, cure: Cure | None
) -> lsp.CodeAction | None:
    """None if the client cannot make it."""
    client, uri = ls.client, ls.documents.uri
    if (
        cure is None
        or (cure.new_files and not client.creates_files)
        or (cure.move and not client.renames_files)
    ):
        return None
    shown = to_lsp(ls, document.path, diagnostic, ls.lines(document.path))
    action = lsp.CodeAction(cure.title, QUICK_FIX, [shown])
    if diagnostic.code == BYTE_ORDER_MARK.code and document.hidden and document.path in cure.edits:
        action.command = lsp.Command(
            title=cure.title, command=REMOVE_MARK, arguments=[document.uri]
        )
        return action
    action.edit = workspace_edit(ls, cure.edits, cure.new_files, cure.move)
    others = [path for path in cure.edits if path != document.path]
    if client.is_ours and (others or cure.new_files):
        created = [each.path for each in cure.new_files]
        is_work = (each for each in created if os.path.basename(each) != CONFIG_NAME)
        files = {"save": list(map(uri, others + created)), "show": next(map(uri, is_work), None)}
        action.command = lsp.Command(title=cure.title, command=_FINISH, arguments=[files])
    return action


def remove_mark(ls: Server, uri: str) -> None:
    """The editor hides the mark from its buffer, so no edit can reach it."""
    document = ls.documents.by_uri.get(uri)
    if document and document.hidden:
        old = disk.read(document.path, disk.MAX_TEXT)
        if reason := replace_file(document.path, old, old.removeprefix(UTF8_MARK)):
            ls.tell(f"The byte order mark was not removed: {reason}.")
        ls.incremental.changed({document.path})


def _fix_all(ls: Server, document: Document) -> Iterator[lsp.CodeAction]:
    report = ls.incremental.reports.get(document.path)
    if report and any(fix.safe for each in report.diagnostics for fix in each.fixes):
        fixed = Fixer(ls.checker, unsafe=False).fix(document.path, document.data)
        old = document.data[document.hidden :]
        new = fixed.data.removeprefix(document.data[: document.hidden])
        if new != old:
            edit = workspace_edit(ls, {document.path: [difference(old, new, document.hidden)]})
            yield lsp.CodeAction("Apply all safe fixes", FIX_ALL, edit=edit)
