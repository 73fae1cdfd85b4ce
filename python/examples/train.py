#!/usr/bin/env python3
"""Trains a small neural network to imitate best play, with numpy alone, and marks it against the solver."""

import os

# The matrices are small, so more threads gain little. On a busy machine they make it many times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from numpy.typing import NDArray

import yahtzee_solver as ys

POSITIONS = 1_000_000
EPOCHS = 3
BATCH = 500
HIDDEN = 192
LEARNING_RATE = 0.004

Floats = NDArray[np.float32]

solver = ys.Solver("official")
random = np.random.default_rng(0)


def features(observations: NDArray[np.int16]) -> Floats:
    """The network's inputs. Each is from 0 to 1."""
    position = solver.unpack(observations)
    faces = position["dice"][:, :, None] == np.arange(1, 7)
    parts = [
        faces,
        faces.sum(axis=1)[:, :, None] > np.arange(5),  # whether each face shows at least once, twice, and so on
        position["filled"][:, None] >> np.arange(len(solver.boxes)) & 1,
        position["roll"][:, None] == np.arange(1, 4),
        position["upper"] / 63,
        position["yahtzee_scored"],
    ]
    return np.hstack([part.reshape(len(observations), -1) for part in parts], dtype=np.float32)


def forward(weights: list[Floats], inputs: Floats) -> list[Floats]:
    """The inputs and the output of each layer. The last has a score for each action."""
    outputs = [inputs]
    for matrix in weights:
        sums = outputs[-1] @ matrix[1:] + matrix[0]  # the first row is the bias
        outputs.append(sums if matrix is weights[-1] else np.maximum(sums, 0))
    return outputs


def softmax(scores: NDArray[np.floating], masks: NDArray[np.int8]) -> Floats:
    legal = np.where(masks, scores, -np.inf).astype(np.float32)
    powers = np.exp(np.maximum(legal - legal.max(axis=1, keepdims=True), -30))
    return np.asarray(powers / powers.sum(axis=1, keepdims=True))


def train() -> list[Floats]:
    sample = solver.sample(POSITIONS, seed=1)
    sizes = [features(sample["observation"][:1]).size, HIDDEN, HIDDEN, len(solver.action_names)]
    weights = [
        random.normal(0, inputs**-0.5, (1 + inputs, outputs)).astype(np.float32)
        for inputs, outputs in zip(sizes, sizes[1:], strict=False)
    ]
    means = [np.zeros_like(matrix) for matrix in weights]
    squares = [np.zeros_like(matrix) for matrix in weights]
    batches = np.concatenate([random.permutation(POSITIONS) for _ in range(EPOCHS)]).reshape(-1, BATCH)
    for step, rows in enumerate(batches):
        outputs = forward(weights, features(sample["observation"][rows]))
        masks = sample["action_mask"][rows]
        # The gradient of the cross-entropy. An action that loses one point has 1/e of the best one's weight.
        error = softmax(outputs[-1], masks) - softmax(sample["values"][rows], masks)
        rate = LEARNING_RATE * min(step / 200, 1 - step / len(batches))
        for layer in reversed(range(len(weights))):
            gradient = np.vstack([error.sum(axis=0), outputs[layer].T @ error])
            error = error @ weights[layer][1:].T * (outputs[layer] > 0)
            # Adam. The 1e-20 keeps the averages of an unused weight from decaying to subnormals, which are slow.
            means[layer] = 0.9 * means[layer] + 0.1 * gradient + 1e-20
            squares[layer] = 0.99 * squares[layer] + 0.01 * gradient**2 + 1e-20
            weights[layer] -= rate * means[layer] / (np.sqrt(squares[layer]) + 1e-6)
    return weights


def main() -> None:
    weights = train()

    def policy(observations: NDArray[np.int16], masks: NDArray[np.int8]) -> NDArray[np.int64]:
        scores = forward(weights, features(observations))[-1]
        return np.asarray(np.where(masks, scores, -np.inf).argmax(axis=1))

    print(solver.mark(policy, games=10_000, seed=2))


if __name__ == "__main__":
    main()
