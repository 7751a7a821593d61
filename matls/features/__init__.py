"""The editor's features, each written once over the formats' declarations.

They speak in byte offsets and plain records; only the server knows the protocol.
"""
