"""Gradient descent on a three-layer network."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from ..vectorized.actions import Array


def random_layers(sizes: list[int], rng: np.random.Generator) -> list[Array]:
    layers = [rng.normal(0, rows**-0.5, (rows, columns)) for rows, columns in pairwise(sizes)]
    layers[-1] *= 0.1
    return [layer.astype(np.float32) for layer in layers]


class _Optimiser:
    """The SOAP optimizer: Adam in the eigenbases of a matrix's gradient covariances."""

    def __init__(self, matrix: Array) -> None:
        self.matrix, self.steps = matrix, 0
        self.mean, self.square = np.zeros_like(matrix), np.zeros_like(matrix)
        self.covariances = [np.zeros((size, size), np.float32) for size in matrix.shape]
        self.bases = [np.eye(size, dtype=np.float32) for size in matrix.shape]

    def step(self, gradient: Array, rate: float) -> None:
        for axis, oriented in enumerate((gradient, gradient.T)):
            self.covariances[axis] += 0.01 * (oriented @ oriented.T - self.covariances[axis])
            if self.steps % 40 == 0:
                self._turn(axis)
        self.steps += 1
        left, right = self.bases
        self.mean += 0.1 * (gradient - self.mean)
        self.square += 0.01 * ((left.T @ gradient @ right) ** 2 + 1e-20 - self.square)
        spread = np.sqrt(self.square / (1 - 0.99**self.steps)) + 1e-7
        self.matrix *= 1 - 0.01 * rate
        self.matrix -= rate * (left @ (left.T @ self.mean @ right / spread) @ right.T)

    def _turn(self, axis: int) -> None:
        basis = np.linalg.eigh(self.covariances[axis].astype(float))[1].astype(np.float32)
        overlap = (basis.T @ self.bases[axis]) ** 2
        self.square = self.square @ overlap.T if axis else overlap @ self.square
        self.bases[axis] = basis


class Learner:
    def __init__(self, layers: list[Array]) -> None:
        self.layers = layers
        self.optimisers = [_Optimiser(layer) for layer in layers]

    def step(self, inputs: Array, slope: Callable[[Array], Array], rate: float) -> None:
        """`slope` maps the outputs to the derivative of the loss with respect to each output."""
        activations = [inputs.T]
        for layer in self.layers[:-1]:
            activations.append(np.maximum(activations[-1] @ layer, 0))
        outputs = activations[-1] @ self.layers[-1][:, 0]
        error = (slope(outputs) / len(outputs)).astype(np.float32)[:, None]
        for depth in (2, 1, 0):
            gradient = activations[depth].T @ error
            if depth:
                error = (error @ self.layers[depth].T) * (activations[depth] > 0)
            self.optimisers[depth].step(gradient, rate)
