"""Background jobs of the tables."""
