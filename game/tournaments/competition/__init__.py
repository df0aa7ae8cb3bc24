"""Who plays whom, and what the results come to. Pure values: no database, and no names."""
