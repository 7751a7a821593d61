"""The handlers of the protocol's messages, in a file for each family."""
