"""What the server does by itself. All that is due stands in the database, so nothing is lost."""
