"""Generated values keep to their strategy, and follow from the seed alone."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml

from grader.compile.generating import generated
from grader.compile.magnitude import largest_number
from grader.spec.checks import CheckSpec

STRATEGIES = """\
from hypothesis import strategies as st
def positive(): return st.integers(min_value=1)
def lists(): return st.lists(st.integers())
def large(): return st.integers(10**6, 10**9)
def none(): return st.nothing()
"""


@pytest.fixture
def rows(tmp_path):
    (tmp_path / "ours.py").write_text(STRATEGIES)

    def make(text, count=300, seed="1"):
        check = CheckSpec.model_validate({"generate": yaml.load(text, yaml.BaseLoader)})
        found = generated(check.generate, "True", (), count, seed, tmp_path)
        return [tuple(row.values()) for row in found]

    return make


def test_related_values_keep_to_their_own_strategies(rows):
    found = rows(
        """
        a: {list: -9..9, size: 1..6}
        b: {list: 0..5, size: 2..4, sorted: true, unique: true}
        c: 3..7
        d: 0.5..2
        e: {text: 'aB ', size: 2..5}
        f: {list: {tuple: [[x, y], 1..3]}, size: 0..3}
        g: [1, x]
        """,
        count=1000,
    )
    assert len(found) == 1000
    for a, b, c, d, e, f, g in found:
        assert 1 <= len(a) <= 6 and {*a} <= {*range(-9, 10)}
        assert 2 <= len(b) <= 4 and b == sorted({*b} & {*range(6)})
        assert type(c) is int and 3 <= c <= 7
        assert type(d) is float and 0.5 <= d <= 2
        assert 2 <= len(e) <= 5 and {*e} <= {*"aB "}
        assert len(f) <= 3 and all(k in "xy" and n in (1, 2, 3) for k, n in f)
        assert repr(g) in ("1", "'x'")


def test_rare_coincidences_are_common(rows):
    found = rows("{x: -9999..9999, xs: {list: -9999..9999}}")
    assert {-9999, 0, 9999} <= {x for x, _ in found}
    found = [(x, xs) for x, xs in found if len(xs) > 2]
    assert sum(x == xs[-1] != xs[0] for x, xs in found) >= 2
    assert sum(xs.count(max(xs)) > 1 for _, xs in found) >= 20


def test_the_values_are_the_same_on_every_python(rows):
    assert rows("{n: 1..99, xs: {list: 0..9, size: 0..3}, t: {text: ab, size: 1..3}}", 4) == [
        (1, [], "a"),
        (83, [], "aa"),
        (2, [], "b"),
        (5, [], "aaa"),
    ]


def test_a_small_domain_is_used_up(rows):
    assert sorted(rows("{n: 1..20}")) == [(n,) for n in range(1, 21)]


def test_an_open_ended_strategy_gives_small_values_on_any_thread(rows):
    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(rows, ["n: ours.py:positive"] * 2)
    assert one == other
    assert one[0] == (1,)
    assert len(one) > 50
    assert max(one) <= (1000,)


def test_open_ended_lists_are_mostly_small_and_yet_of_many_lengths(rows):
    found = [xs for (xs,) in rows("xs: ours.py:lists")]
    assert sum(largest_number(xs) <= 1000 for xs in found) > len(found) / 2
    assert {len(xs) for xs in found} >= {*range(7)}


def test_a_bounded_strategy_keeps_its_large_values(rows):
    assert max(rows("n: ours.py:large")) > (10**8,)


def test_a_strategy_with_no_values_is_explained(rows):
    with pytest.raises(ValueError, match="`generate` fails with Unsatisfiable"):
        rows("n: ours.py:none")
