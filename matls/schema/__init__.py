"""JSON Schema: read as shapes for the editor, validated by a library, and put into words."""
