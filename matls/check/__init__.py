"""Recognises files, checks them once or as they change, and fixes them."""
