"""A table's sockets: what one sends, and how it hears of a change."""
