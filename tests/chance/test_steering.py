"""The pure parts of steering: fitting a draw to a pool, rearranging scripts, and their odds."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.engine.chance.frequency import chance_of
from grader.engine.chance.tapes import REARRANGEMENTS, tape_for
from grader.engine.guest.instruments.chance.fit import Fit
from grader.engine.guest.instruments.chance.population import Population, population_of
from grader.engine.model.draws import Origins, Pool, Steering
from grader.engine.model.key import Case

LUCK = Random(1)
RANGES = st.builds(
    lambda low, size: range(low, low + size), st.integers(-50, 50), st.integers(2, 120)
)
EDGES = st.floats(0, 1)
MOVES = ("rock", "paper", "scissors")


def fit(drawn, pool, way="natural", gone=(), order=()):
    drawn = None if drawn is None else population_of(drawn)
    return Fit(drawn, population_of(pool), gone, way, order)


@given(RANGES, st.data())
def test_a_value_comes_up_wherever_it_is_listed(pool, data):
    listed = data.draw(st.permutations(list(pool)))
    outcome = data.draw(st.sampled_from(pool))
    fitted = fit(listed, pool)
    assert listed[fitted.index(str(outcome), 0.5, False, LUCK)] == outcome
    assert fitted.misfit(()) is None


@given(RANGES, EDGES, st.integers(1, 5), st.data())
def test_an_index_a_multiple_or_a_float_gives_the_outcome_at_any_edge(pool, edge, laps, data):
    outcome, size = data.draw(st.sampled_from(pool)), len(pool)
    arguments = (str(outcome), edge, False, LUCK)
    finer = range(1000, 1000 + size * laps)
    assert pool[fit(finer, pool, "place").index(*arguments) // laps] == outcome
    assert pool[fit(finer, pool, "remainder").index(*arguments) % size] == outcome
    assert pool[int(fit(None, pool).fraction(*arguments) * size)] == outcome


@given(RANGES)
def test_a_range_that_is_one_out_is_told_by_the_value(pool):
    assert fit(pool[:-1], pool).misfit(())["missing"] == [str(pool[-1])]
    assert fit(range(pool.start, pool.stop + 1), pool).misfit(())["extra"] == [str(pool.stop)]


@pytest.mark.parametrize("order", list(permutations(MOVES)))
def test_an_index_follows_the_order_but_a_word_is_never_relabelled(order):
    by_index = fit(range(3), MOVES, order=order)
    assert [order[by_index.index(move, 0.5, False, LUCK)] for move in MOVES] == list(MOVES)
    by_word = fit([move.title() for move in order], MOVES, "place")
    assert [order[by_word.index(move, 0.5, True, LUCK)] for move in MOVES] == list(MOVES)


def test_other_odds_and_repeats_are_told_apart_from_other_values():
    assert fit([*MOVES, "rock"], MOVES).misfit(())["uneven"] == "rock"
    assert fit(MOVES * 4, MOVES).misfit(()) is None
    may_repeat = fit(MOVES, MOVES, gone=("paper",)).misfit(["paper"])
    assert (may_repeat["extra"], may_repeat["are_repeats"]) == (["paper"], True)
    cannot_repeat = fit(MOVES[1:], MOVES).misfit(["rock"])
    assert (cannot_repeat["missing"], cannot_repeat["are_repeats"]) == (["rock"], True)


@given(st.lists(st.floats(0.1, 9), min_size=2, max_size=6), st.data())
def test_a_weighted_share_leads_back_to_its_place(weights, data):
    population = Population(tuple("abcdef"[: len(weights)]), weights)
    place = data.draw(st.integers(0, len(weights) - 1))
    low, high = population.share(place)
    assert population.place_at((low + high) / 2) == place
    assert high - low == pytest.approx(weights[place] / sum(weights))


@given(st.lists(st.tuples(st.integers(0, 2), st.text("abc", max_size=1)), min_size=1), st.data())
def test_rearranging_keeps_each_outcome_in_its_pool(steps, data):
    pools, script = zip(*steps, strict=True)
    steering = Steering(rearranged=data.draw(st.sampled_from(REARRANGEMENTS)))
    tape = tape_for(Case(script=script, origins=Origins(pools)), steering)
    assert Counter(zip(pools, tape.outcomes, strict=True)) == Counter(steps)


def test_the_chance_of_a_script():
    pools = (Pool(numbers=(1, 7, 1)), Pool(names=("a", "b"), weights=(3, 1)))
    assert chance_of(Case(script=("2", "2")), pools) == pytest.approx(1 / 36)
    dealt = Case(script=("2", "5", "b"), origins=Origins((0, 0, 1), following=(1,)))
    assert chance_of(dealt, pools) == pytest.approx(1 / 6 / 5 / 4)
    assert chance_of(Case(script=("yes",)), [Pool(names=("yes", "no"), is_test=True)]) == 0
