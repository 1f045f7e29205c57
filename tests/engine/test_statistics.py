"""The judge's statistics, with SciPy as the oracle."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom, hypergeom

from grader.engine.chance.distribution import against_law, against_reference
from grader.engine.chance.statistics import binomial_tail, share_tail, two_sample_tail

FAIR = dict.fromkeys("123456", 1 / 6)
samples = st.integers(1, 5000).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n)))
chances = st.floats(0.001, 0.999)


def outer_tail(law, hits, mean):
    return law.sf(hits - 1) if hits >= mean else law.cdf(hits)


@given(samples, chances)
def test_binomial_tail(sample, chance):
    hits, runs = sample
    exact = outer_tail(binom(runs, chance), hits, runs * chance)
    assert binomial_tail(hits, runs, chance) == pytest.approx(exact, rel=1e-6, abs=1e-200)


@given(samples, samples)
def test_two_sample_tail(ours, theirs):
    total, everything = ours[0] + theirs[0], ours[1] + theirs[1]
    law = hypergeom(everything, total, ours[1])
    exact = outer_tail(law, ours[0], total * ours[1] / everything)
    assert two_sample_tail(*ours, *theirs) == pytest.approx(exact, rel=1e-6, abs=1e-200)


@given(samples, chances, st.integers(1, 10))
def test_the_share_bound_holds_however_many_more_runs_were_made(sample, chance, times):
    hits, runs = sample
    exact = outer_tail(binom(runs * times, chance), hits * times, runs * times * chance)
    assert exact <= share_tail(hits / runs, runs, chance) * (1 + 1e-6) + 1e-200


@pytest.mark.parametrize("against", ["law", "reference"])
def test_fair_dice_are_failed_no_more_often_than_allowed(against):
    source, alarm, trials = Random(1), 0.05, 1000

    def is_failed():
        ours, theirs = (Counter(source.choices("123456", k=size)) for size in (120, 60))
        if against == "law":
            return against_law(ours, FAIR, "", "rolls", alarm)
        return against_reference(ours, theirs, "", "rolls", alarm)

    assert 0 < sum(bool(is_failed()) for _ in range(trials)) <= alarm * trials


@pytest.mark.parametrize(
    ("counts", "message"),
    [
        ([600] * 5, "6 never came up in 3,000 rolls; about 500 would be right."),
        ([500] * 5 + [499, 1], "7 came up in 1 of 3,000 rolls; that should never happen."),
        ([300] + [540] * 5, "1 came up in 300 of 3,000 rolls; about 500 would be right."),
    ],
)
def test_unfair_dice_are_described_in_a_students_terms(counts, message):
    seen = {str(face): count for face, count in enumerate(counts, 1)}
    assert against_law(seen, FAIR, "", "rolls", 1e-8).message == message
