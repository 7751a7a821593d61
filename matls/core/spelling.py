"""Finds the word that a typo meant."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection
from functools import lru_cache

from matls.core.text import quoted

_FEW = 200
_NEIGHBOURS = 3
_LONGEST_WORD = 200

_MOST_SORTED = 16
# The last few large collections searched, by identity, each sorted forwards and backwards.
_sorted: dict[int, tuple[Collection[str], list[str], list[str]]] = {}


def nearest(word: str, known: Collection[str]) -> str | None:
    """The known word most like `word`, if one is close. A large `known` must never be mutated."""
    if not word or len(word) > _LONGEST_WORD:
        return None
    return _closest(word, tuple(known) if len(known) <= _FEW else _neighbours(word.lower(), known))


def did_you_mean(word: str | None, typed: str = "") -> str:
    """The tail of a message: empty when there is nothing to suggest."""
    if word is None:
        return ""
    if typed and not (word.isascii() and typed.isascii()):
        from unicodedata import normalize

        if normalize("NFC", word) == normalize("NFC", typed):
            return (
                "; there is one that looks the same, but its accents are stored as other"
                " characters (macOS does this), so take the fix or rename it"
            )
    return f"; did you mean {quoted(word)}?"


@lru_cache(maxsize=4096)
def _closest(word: str, known: tuple[str, ...]) -> str | None:
    from difflib import get_close_matches

    by_lowercase = {each.lower(): each for each in known if each != word}
    matches = get_close_matches(word.lower(), by_lowercase, n=1, cutoff=0.66)
    return by_lowercase[matches[0]] if matches else None


def _neighbours(word: str, known: Collection[str]) -> tuple[str, ...]:
    """A typo leaves one end of a word whole, so the right word sorts nearby from that end."""
    kept = _sorted.get(id(known))
    if kept is None:
        if len(_sorted) >= _MOST_SORTED:
            _sorted.clear()
        kept = _sorted[id(known)] = known, sorted(known), sorted(each[::-1] for each in known)
    _, forwards, backwards = kept
    ends = (each[::-1] for each in _around(word[::-1], backwards))
    return (*_around(word, forwards), *ends)


def _around(word: str, words: list[str]) -> list[str]:
    index = bisect_left(words, word)
    return words[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS]
