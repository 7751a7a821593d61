"""Text in; values, spans and syntax faults out."""
