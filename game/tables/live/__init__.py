"""A table's websocket and its broadcasts."""
