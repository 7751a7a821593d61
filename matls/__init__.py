"""A language server and linter for game engines' material files."""

__version__ = "0.2.0"
