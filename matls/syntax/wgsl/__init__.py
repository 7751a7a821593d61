"""WGSL itself: its words, its locals and its compiler. Nothing here knows an engine."""
