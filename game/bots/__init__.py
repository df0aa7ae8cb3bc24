"""A seat's view in, a move out. Importing this package loads neither NumPy nor any weights."""
