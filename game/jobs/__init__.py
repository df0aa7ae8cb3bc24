"""Background jobs. Their work is scheduled in the database, so a restart loses none."""
