"""The one place that reads pictures."""
