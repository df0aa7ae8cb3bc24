"""Finding a stranger to play."""
