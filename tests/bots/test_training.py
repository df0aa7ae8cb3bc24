import numpy as np

from game.bots.training.__main__ import main
from game.bots.training.learner import Learner, random_layers
from game.bots.vectorized.network import Network, load_network


def test_the_learner_fits_a_simple_function():
    rng = np.random.default_rng(0)
    learner, errors = Learner(random_layers([4, 16, 8, 1], rng)), []
    for _ in range(200):
        inputs = rng.normal(size=(4, 64)).astype(np.float32)

        def slope(outputs, wanted=abs(inputs[0]) - inputs[1]):  # noqa: B008
            errors.append(np.mean((outputs - wanted) ** 2))
            return outputs - wanted

        learner.step(inputs, slope, 0.01)
    assert errors[-1] < errors[0] / 20


def test_training_writes_weights_of_the_shipped_shape(tmp_path, monkeypatch):
    out = tmp_path / "weights.npz"
    monkeypatch.setattr("sys.argv", ["training", "--seats=2", "--steps=2", f"--out={out}"])
    main()
    made = Network.load(out)
    for new, old in zip(
        made.policy + made.value, load_network(2).policy + load_network(2).value, strict=True
    ):
        assert new.shape == old.shape
        assert np.isfinite(new).all()
