"""WGSL's keywords and reserved words, and what makes a name."""

from __future__ import annotations

_KEYWORDS = """
    alias break case const const_assert continue continuing default diagnostic discard else enable
    false fn for if let loop override requires return struct switch true var while
"""
_RESERVED = """
    NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await become
    cast catch class co_await co_return co_yield coherent column_major common compile
    compile_fragment concept const_cast consteval constexpr constinit crate debugger decltype delete
    demote demote_to_helper do dynamic_cast enum explicit export extends extern external fallthrough
    filter final finally friend from fxgroup get goto groupshared highp impl implements import
    inline instanceof interface layout lowp macro macro_rules match mediump meta mod module move mut
    mutable namespace new nil noexcept noinline nointerpolation non_coherent noncoherent
    noperspective null nullptr of operator package packoffset partition pass patch pixelfragment
    precise precision premerge priv protected pub public readonly ref regardless register
    reinterpret_cast require resource restrict self set shared sizeof smooth snorm static
    static_assert static_cast std subroutine super target template this thread_local throw trait try
    type typedef typeid typename typeof union unless unorm unsafe unsized use using varying virtual
    volatile wgsl where with writeonly yield
"""
KEYWORDS = frozenset(_KEYWORDS.split())
RESERVED = frozenset(_RESERVED.split())

# Patterns for bytes. Any byte of a non-ASCII character is taken for a letter.
LETTER = rb"[\w\x80-\xff]"
NAME = rb"[A-Za-z_\x80-\xff]%b*+" % LETTER

_SPACE_BUT_LETTERS = bytes(
    byte if byte > 127 or chr(byte).isalnum() or chr(byte) == "_" else 32 for byte in range(256)
)


def words_in(code: bytes) -> set[str]:
    """Every distinct word, members and numbers included."""
    return set(code.translate(_SPACE_BUT_LETTERS).decode(errors="replace").split())


def name_fault(name: str) -> str | None:
    """Why WGSL does not take `name` as a name."""
    if name in KEYWORDS or name in RESERVED:
        return f"it is a {'keyword' if name in KEYWORDS else 'reserved word'} in WGSL"
    if name == "_" or name.startswith("__"):
        return "in WGSL a name cannot be a lone underscore, or start with two"
    if not name.isidentifier():
        return "a name is made of letters, digits and underscores, and cannot start with a digit"
    return None
