"""Optional accounts: a username and a password that lead back to a player."""
