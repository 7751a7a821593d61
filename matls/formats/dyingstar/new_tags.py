"""The fixes that add a word to the project's vocabulary."""

from __future__ import annotations

from matls.core.findings import Append, Create, Fix
from matls.core.text import quoted
from matls.formats.dyingstar import locations
from matls.formats.dyingstar.namespaces import TAGS
from matls.formats.dyingstar.reading import JSON
from matls.formats.dyingstar.rulebook import FAMILY, Vocabulary
from matls.workspace.file import File

_MOST_CATEGORIES = 8


def adding_tag(tag: str, file: File, vocabulary: Vocabulary) -> list[Fix]:
    """One for each category. A family comes only from an id, unless there is no other category."""
    categories = [each for each in vocabulary.categories if each != FAMILY]
    chosen = categories[:_MOST_CATEGORIES] or vocabulary.categories
    return [fix for each in chosen for fix in adding_to(each, tag, file, vocabulary)]


def adding_to(category: str, tag: str, file: File, vocabulary: Vocabulary) -> list[Fix]:
    path = locations.project_of(file).rule_file(locations.VOCABULARY)
    if not path or category not in vocabulary.categories or TAGS.refusal(file, tag, tag):
        return []
    title = f"Add {quoted(tag)} to {locations.VOCABULARY}, under {quoted(category)}"
    if not vocabulary.is_built_in:
        return [Fix(title, Append(path, ("categories", category), tag))]
    # A project's file replaces the built-in one, so it must start with all of those tags.
    categories = vocabulary.categories | {category: [*vocabulary.categories[category], tag]}
    lines = ",\n".join(
        f"    {quoted(key)}: {JSON.literal(each)}" for key, each in categories.items()
    )
    return [Fix(title, Create(path, f'{{\n  "categories": {{\n{lines}\n  }}\n}}\n'))]
