"""A NumPy version of the rules that plays many games at once, and the neural networks."""
