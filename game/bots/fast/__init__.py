"""The rules again, by rank and in NumPy batches, with the networks that play them."""
