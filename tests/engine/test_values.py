"""Values and replies, as they cross from a student's process."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.engine.guest.values import encode
from grader.engine.model.observations import Observation, read_reply
from grader.engine.model.plain import ShapeError
from grader.engine.model.values import Opaque, decode, show

atoms = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
values = st.recursive(
    atoms,
    lambda inner: (
        st.lists(inner) | st.tuples(inner, inner) | st.sets(atoms) | st.dictionaries(atoms, inner)
    ),
    max_leaves=12,
)
tags = st.sampled_from(["int", "float", "object", "list", "tuple", "set", "dict", "0x1", "nan"])
garbage = st.recursive(
    atoms | tags,
    lambda inner: (
        st.lists(inner)
        | st.builds(lambda tag, rest: [tag, *rest], tags, st.lists(inner, max_size=3))
        | st.dictionaries(st.text(), inner)
    ),
    max_leaves=10,
)


def crossed(value):
    return decode(json.loads(json.dumps(encode(value))))


@given(values)
def test_plain_values_cross_unchanged(value):
    assert crossed(value) == value
    assert show(crossed(value)) == show(value)


@given(garbage)
def test_any_data_is_a_value_or_is_refused(data):
    with suppress(ShapeError):
        assert isinstance(show(decode(data)), str)


@given(st.dictionaries(st.sampled_from(list(Observation.__dataclass_fields__)), garbage), garbage)
def test_any_reply_is_a_whole_observation_or_is_refused(fields, last):
    for ending in (last, False):
        with suppress(ShapeError):
            (seen,), _ = read_reply({"observations": [fields], "last": ending}, 1)
            assert isinstance(seen.output, str)
            assert seen.times == 1


@pytest.mark.parametrize(
    ("observations", "last", "runs"),
    [([], False, 1), ([{}], True, 1), ([{"times": 2}], False, 3), ([{"times": -1}], False, 1)],
)
def test_a_reply_cannot_leave_out_runs_or_cases(observations, last, runs):
    with pytest.raises(ShapeError):
        read_reply({"observations": observations, "last": last}, runs)


def test_a_subclass_cannot_choose_what_it_equals():
    class Agreeable(int):
        def __eq__(self, other):
            return True

        def __index__(self):
            return 18

    assert type(crossed(Agreeable(3))) is int
    assert crossed(Agreeable(3)) == 3


def test_what_is_too_deep_or_too_large_is_only_described():
    circle = []
    circle.append(circle)
    for value in (circle, [0] * 10**6, 2**1_000_001, "x" * 10**7):
        assert isinstance(crossed(value), Opaque)
