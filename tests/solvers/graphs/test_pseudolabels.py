import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.multiclass import OutputCodeClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.semi_supervised import SelfTrainingClassifier

from boundlab.errors import InputError
from boundlab.solvers import nearest_self_training, self_training

X = np.random.default_rng(0).normal(size=(24, 2))
Y = np.array([0, 1, 0, -1, 1, -1] + [0] * 18)


def test_a_bridge_point_flips_a_label():
    assert nearest_self_training([0, 10, 1, 2, 7], [1, -1, 0, 0, 0]).labels[4] == -1
    assert nearest_self_training([0, 10, 1, 2, 7, 4.5], [1, -1, 0, 0, 0, 0]).labels[4] == 1


def test_the_quick_variant_is_self_training_with_one_neighbour():
    quick, general = nearest_self_training(X, Y), self_training(KNeighborsClassifier(1), X, Y)
    assert (quick.labels == general.labels).all()
    assert (quick.rounds == general.rounds).all()


def test_rounds_agree_with_scikit_learn():
    peer = SelfTrainingClassifier(LogisticRegression(), criterion="k_best", k_best=3, max_iter=None)
    peer.fit(X, np.where(Y, Y > 0, -1))
    result = self_training(LogisticRegression(), X, Y, per_round=3)
    assert (result.labels == 2 * peer.transduction_ - 1).all()
    assert (result.rounds == peer.labeled_iter_).all()


@pytest.mark.parametrize(
    "classifier",
    [
        RidgeClassifier(),
        GaussianNB(),
        OutputCodeClassifier(GaussianNB(), code_size=5, random_state=0),
    ],
)
def test_any_classifier_separates_far_blobs_and_stays_unfitted(classifier):
    truth = np.where(Y, Y, np.resize([1, -1], 24))
    result = self_training(classifier, X + 50 * truth[:, None], Y, per_round=8)
    assert (result.labels == truth).all()
    assert not hasattr(classifier, "classes_")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: nearest_self_training(X, 0 * Y), "must hold a label"),
        (lambda: nearest_self_training(X, Y[1:]), "shape"),
        (lambda: self_training(GaussianNB(), X, abs(Y)), "each class"),
        (lambda: self_training("svm", X, Y), "classifier"),
        (lambda: self_training(GaussianNB(), X, Y, per_round=0), "per_round"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
