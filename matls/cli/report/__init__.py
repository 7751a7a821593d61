"""The library as JSON, and as one page."""
