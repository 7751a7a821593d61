"""Plain records and text helpers that every other package uses. A span is two byte offsets."""
