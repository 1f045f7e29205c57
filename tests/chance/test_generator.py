"""The stand-in for `random` does what Python's own does."""

import copy
import random
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.engine.guest.instruments.chance.generator import generator_class
from grader.engine.guest.instruments.chance.instrument import Chance
from grader.engine.guest.meter import Meter, Stop


def stand_in(seed="trial", most=100_000):
    chance = Chance()
    chance.reset(Meter(), SimpleNamespace(asked=0), {"pools": [], "runs": 1})
    chance.begin(seed, most)
    return generator_class(chance), chance


def of_everything(generator):
    pile = list(range(30))
    generator.shuffle(pile)
    return [
        pile,
        generator.random(),
        generator.randint(-3, 900),
        generator.randrange(10**30),
        generator.randrange(50, 0, -7),
        generator.choice("abcdefg"),
        generator.choices("abc", [1, 5, 2], k=4),
        generator.sample(range(52), 5),
        generator.sample("ab", 3, counts=[2, 4]),
        generator.gauss(0, 1),
        generator.uniform(2, 3),
        generator.getrandbits(70),
        generator.randbytes(5),
    ]


@given(st.integers() | st.text())
def test_a_seed_gives_the_numbers_that_it_gives_at_home(seed):
    assert of_everything(stand_in()[0](seed)) == of_everything(random.Random(seed))


def test_no_seed_gives_new_numbers_that_follow_from_the_trial():
    def twice(seed):
        kind, _ = stand_in(seed)
        generator = kind(5)
        generator.seed()
        return generator.random(), kind().random()

    assert twice("a") == twice("a")
    assert len({*twice("a"), *twice("b"), random.Random(5).random()}) == 5


def test_a_state_or_a_copy_repeats_the_draws():
    generator = stand_in()[0]()
    state, twin = generator.getstate(), copy.deepcopy(generator)
    first = of_everything(generator)
    generator.setstate(state)
    assert first == of_everything(generator) == of_everything(twin)


@pytest.mark.parametrize(
    ("method", "arguments"),
    [("randint", (5, 1)), ("randrange", (0,)), ("choice", ([],)), ("sample", ([1], 2))],
)
def test_bad_arguments_raise_what_they_do_at_home(method, arguments):
    with pytest.raises((ValueError, IndexError)) as at_home:
        getattr(random.Random(), method)(*arguments)
    with pytest.raises(at_home.type):
        getattr(stand_in()[0](), method)(*arguments)


def test_a_run_is_stopped_after_its_last_draw():
    kind, chance = stand_in(most=10)
    generator = kind()
    for _ in range(10):
        generator.randint(1, 6)
    assert chance.read()["sizes"] == {"6": 10}
    with pytest.raises(Stop):
        generator.random()
