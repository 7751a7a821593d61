"""Says what the key, value or name under the cursor means."""

from __future__ import annotations

from matls.core.answers import Hover
from matls.features.looks import look_at
from matls.features.navigation import mention_at
from matls.features.notes import field_note, name_note
from matls.formats.base import Kind
from matls.formats.base.keyed import KeyedKind
from matls.shapes import walk
from matls.workspace.file import File
from matls.workspace.names import Target


def hover(file: File, kind: Kind, offset: int) -> Hover | None:
    if own := kind.hover(file, offset):
        return own
    if isinstance(kind, KeyedKind):
        return _keyed(file, kind, offset)
    mention = mention_at(file, kind, offset)
    note = mention and name_note(file, mention.namespace, mention.name)
    return Hover(mention.span, note) if mention and note else None


def _keyed(file: File, kind: KeyedKind, offset: int) -> Hover | None:
    document, root = kind.parse(file)
    trail = document.trail_at(offset)
    if not trail:
        return None
    route, node, folds_keys = tuple(step for step, _ in trail), trail[-1][1], kind.policy.folds_keys
    container = walk.follow(kind.shape_of(file), root, route[:-1], folds_keys)
    here = container and walk.follow(*container, route[-1:], folds_keys)
    if container is None or here is None:
        return None
    (parent, parent_context), (shape, context) = container, here
    field = walk.field_for(parent, node.key, folds_keys) if node.key is not None else None
    if node.key is not None and node.key_span and node.key_span.touches(offset):
        keys = parent.key_shape and parent.key_shape.resolve(parent_context).namespace
        note = field_note(field) if field else name_note(file, keys, node.key) if keys else None
        if note and document.root and document.root.children and node is document.root.children[0]:
            note = note._replace(picture=look_at(file, Target(file.path)))
        return note and Hover(node.key_span, note)
    if not node.span.touches(offset) or node.children is not None:
        return None
    note = shape.explain(context)
    if note is None and shape.namespace and isinstance(context.value, str):
        note = name_note(file, shape.namespace, context.value)
    if note is None and field:
        note = field_note(field)
    return note and Hover(node.span, note)
