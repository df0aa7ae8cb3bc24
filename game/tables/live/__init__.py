"""A table's sockets: who may open one, what it sends, and how it hears of a change."""
