"""The lecture's pictures show what their captions say."""

import numpy as np
import pytest
from boundlab.simulations.graphs import cuts, self_training
from boundlab.simulations.graphs.datasets import dataset

from boundlab import InputError


def test_the_six_minimum_cuts_each_sever_one_edge():
    solutions, scores = cuts.path_solutions(7)
    assert solutions.tolist() == [[1] * i + [-1] * (7 - i) for i in range(6, 0, -1)]
    assert scores == pytest.approx(np.linspace(1, -1, 7))


def test_too_many_labellings_are_refused():
    with pytest.raises(InputError, match="unlabelled nodes"):
        cuts.path_solutions(60)


def test_each_bridge_of_a_batch_is_crossed_if_all_its_steps_are_short():
    bridges = np.sort(np.random.default_rng(0).uniform(2, 7, (100, 2)))
    steps = np.diff(bridges, prepend=2, append=7)
    assert self_training.flips(bridges).tolist() == (steps.max(axis=1) < 3).tolist()


def test_the_good_case_is_exact_and_the_bad_case_is_not():
    classes = dataset("moons", 200).classes
    good, bad = (case["label"][:200] for case in self_training.trained_moons.function())
    assert (good == classes).all()
    assert np.mean(bad != classes) > 0.25


@pytest.mark.parametrize("name", ["moons", "roll", "digits"])
def test_a_dataset_has_any_size_and_balanced_classes(name):
    sample = dataset(name, 500)
    assert len(sample.points) == len(sample.classes) == 500
    assert set(sample.classes) == {-1, 1}
    assert abs(sample.classes.mean()) < 0.1


def test_an_unknown_dataset_is_named():
    with pytest.raises(InputError, match="not spirals"):
        dataset("spirals", 10)
