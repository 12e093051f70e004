import numpy as np
import pytest

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.hadamard import hadamard, has_hadamard
from hopfield_gui.core.random_patterns import (
    checkerboard,
    correlated_patterns,
    most_orthogonal_patterns,
    orthogonal_patterns,
    random_patterns,
    sparse_patterns,
)


def rng(seed=0):
    return np.random.default_rng(seed)


def products(patterns):
    spins = patterns * 2.0 - 1
    return spins @ spins.swapaxes(-1, -2)


@pytest.mark.parametrize(
    "draw",
    [
        random_patterns,
        orthogonal_patterns,
        lambda rng, shape: sparse_patterns(rng, shape, 9),
        lambda rng, shape: correlated_patterns(rng, shape, 0.4),
    ],
)
def test_a_seed_gives_the_same_sets_and_the_sets_differ(draw):
    sets = draw(rng(), (3, 5, 36))
    assert (sets.shape, sets.dtype) == ((3, 5, 36), bool)
    assert np.array_equal(sets, draw(rng(), (3, 5, 36)))
    assert not np.array_equal(sets, draw(rng(1), (3, 5, 36)))
    assert len({each.tobytes() for each in sets}) == 3
    assert draw(rng(), (5, 36)).shape == (5, 36)


@pytest.mark.parametrize("share", [0, 0.1, 0.5, 1])
def test_ink_has_its_share(share):
    assert random_patterns(rng(), (100, 400), share).mean() == pytest.approx(share, abs=0.01)


def test_sparse_patterns_have_an_exact_count_anywhere():
    sets = sparse_patterns(rng(), (50, 40, 100), 10)
    assert (sets.sum(axis=-1) == 10).all()
    assert sets.mean(axis=(0, 1)) == pytest.approx(0.1, abs=0.03)
    with pytest.raises(InputError, match="101 pixels of ink"):
        sparse_patterns(rng(), (1, 100), 101)


@pytest.mark.parametrize("share", [0.5, 0.2])
@pytest.mark.parametrize("likeness", [0, 0.3, 0.8, 1])
def test_correlated_patterns_have_their_likeness_within_a_set_only(likeness, share):
    sets = correlated_patterns(rng(), (2, 2, 40_000), likeness, share).reshape(4, -1)
    assert np.corrcoef(sets)[0, 1:] == pytest.approx([likeness, 0, 0], abs=0.02)
    assert sets.mean() == pytest.approx(share, abs=0.01)


def test_hadamard_matrices_are_orthogonal():
    assert [order for order in range(4, 160, 4) if not has_hadamard(order)] == [92, 116, 156]
    for order in filter(has_hadamard, range(1, 400)):
        assert np.array_equal(products(hadamard(order) > 0), order * np.eye(order)), order


@pytest.mark.parametrize("size", [1, 2, 4, 6, 12, 25, 28, 36, 92, 100, 116, 126, 280])
def test_orthogonal_sets_up_to_the_limit(size):
    limit = most_orthogonal_patterns(size)
    assert limit == {6: 2, 25: 1, 92: 44, 116: 56, 126: 2}.get(size, size)
    for count in range(1, limit + 1):
        assert (products(orthogonal_patterns(rng(count), (2, count, size))) == size * np.eye(count)).all()
    with pytest.raises(InputError, match="orthogonal"):
        orthogonal_patterns(rng(), (limit + 1, size))


def test_orthogonal_patterns_on_the_largest_grid():
    assert (products(orthogonal_patterns(rng(), (7, 250_000))) == 250_000 * np.eye(7)).all()


def test_checkerboards():
    assert checkerboard((2, 3)).tolist() == [[1, 0, 1], [0, 1, 0]]
    assert checkerboard((3, 4), 2).tolist() == [[1, 1, 0, 0], [1, 1, 0, 0], [0, 0, 1, 1]]
