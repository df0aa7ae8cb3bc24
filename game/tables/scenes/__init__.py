"""A seat's view in, and what the templates need out."""
