"""Values in, and a player's sentences out, in the active language."""
