"""What is said about two large values that differ."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.engine.demands.differences import find_difference
from grader.engine.demands.same_value import same
from grader.engine.model.plain import ShapeError
from grader.engine.model.tables import Array, DataFrame, Series
from grader.engine.model.values import decode, tagged

SHOP = DataFrame(["a", "b"], ["n", "p"], [[1, 2], [3, 4]])
atoms = st.sampled_from([0, 1, 1.0, 1.001, float("nan"), "a", None, True])
pairs = st.lists(atoms, min_size=2, max_size=2)
values = st.recursive(
    atoms | st.builds(Series, pairs, st.just([""]), st.lists(pairs, min_size=1, max_size=1)),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.lists(inner, max_size=3).map(Array)
        | st.dictionaries(atoms, inner, max_size=2)
    ),
    max_leaves=6,
)


@pytest.mark.parametrize(
    ("expected", "actual", "sentence"),
    [
        ([1, 2, 3], [1, 5, 3], "The item at [1] is 5 instead of 2."),
        ([1, 2, 3], [1, 3], "It has 2 items instead of 3: it lacks 2."),
        ([1, 2], [1, 2, 2], "It has 3 items instead of 2: it has 2 too often."),
        ({"a": [1, 2]}, {"a": [1, 0]}, "The item at ['a'][1] is 0 instead of 2."),
        ({"a": 1}, {"b": 1}, "It lacks the key 'a', and has the key 'b' but should not."),
        (Array([[1, 2]]), [1, 2], "It has the shape (2,) instead of (1, 2)."),
        (
            SHOP,
            DataFrame(["a", "b"], ["n", "p"], [[1, 2], [3, 9]]),
            "Row 'b', column 'p' holds 9 instead of 4.",
        ),
        (
            SHOP,
            DataFrame(["a", "b"], ["p", "n"], [[3, 4], [1, 2]]),
            "The columns are in another order: 'p' stands where 'n' should.",
        ),
        (
            SHOP,
            DataFrame([0, 1], ["n", "p"], [[1, 2], [3, 4]]),
            "The values are right, but a row is labelled 0 instead of 'a'.",
        ),
        (
            SHOP,
            DataFrame(["a"], ["n", "p"], [[1], [3]]),
            "It has 1 row instead of 2: it lacks the row 'b'.",
        ),
    ],
)
def test_the_place_is_named(expected, actual, sentence):
    assert find_difference(expected, actual, 1e-9).sentence == sentence


@settings(max_examples=300)
@given(values, values, st.booleans())
def test_any_difference_can_be_described(expected, actual, any_order):
    assert same(expected, decode(tagged(expected)), any_order=any_order)
    if not same(expected, actual, 0.01, any_order):
        assert len(find_difference(expected, actual, 0.01, any_order).sentence.split()) > 3


def test_a_table_whose_parts_do_not_fit_is_refused():
    with pytest.raises(ShapeError):
        decode(["DataFrame", ["list", 0, 1], ["list", "n"], ["list", ["list", 5]]])
