"""The stand-in for turtle against Python's own, and the comparison of drawings."""

import cmath
import importlib.util
import random
import subprocess
import sys
from unittest.mock import MagicMock

import pytest

from grader.engine.guest.turtles.module import contents
from grader.engine.guest.turtles.paper import PAPER
from grader.engine.model.plain import ShapeError
from grader.engine.pictures.drawings import compare_drawings
from grader.engine.pictures.lines import length, read_lines

FIGURES = {
    "face": "circle(50); hop(-20, 60); circle(9); hop(20, 60); circle(6); hop(0, 9); fd(20)",
    "snowman": "circle(60); hop(0, 120); circle(40); hop(0, 200); circle(25)",
    "flag": "lt(90); fd(120); rt(110); fd(70); rt(140); fd(70)",
    "spiral": "for n in range(70): fd(n); lt(59)",
    "rosette": "for n in range(5): circle(25); lt(72)",
}


@pytest.fixture
def real_turtle(monkeypatch):
    """Python's own module, whose navigator needs no window."""
    if not (spec := importlib.util.find_spec("turtle")):
        pytest.skip("this Python has no turtle.py")
    monkeypatch.setitem(sys.modules, "tkinter", MagicMock(Frame=object, Tk=object, Canvas=object))
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def draw(code):
    PAPER.restart()
    PAPER.on_overrun = pytest.fail
    names = contents()
    exec(f"def hop(x, y): pu(); goto(x, y); pd()\n{code}", names)
    PAPER.on_overrun = None
    return [line for turtle in PAPER.turtles for line in turtle._track.lines if length(line)]


def moved(lines, chance):
    """The same drawing elsewhere, with its lines cut, turned round and shuffled."""
    turn, shift = cmath.rect(1, chance.uniform(0, 7)), complex(chance.uniform(-99, 99), 40)
    flip = chance.choice([complex, complex.conjugate])
    pieces = []
    for a, b in ((flip(a) * turn + shift, flip(b) * turn + shift) for a, b in lines):
        cut = a + (b - a) * chance.uniform(0.2, 0.8)
        pieces += [(cut, a), (cut, b)]
    return chance.sample(pieces, len(pieces))


def cause(expected, drawn, in_place=False):
    problem = compare_drawings(expected, drawn, in_place, 0, "It")
    return problem and problem.cause


def test_the_stand_in_has_every_name_that_turtle_offers(real_turtle):
    about_tk = {"ScrolledCanvas", "write_docstringdict", "poly", "fill", "no_animation"}
    assert set(real_turtle.__all__) - about_tk - contents().keys() == set()


@pytest.mark.parametrize("mode", ["standard", "logo"])
def test_the_stand_in_goes_where_a_real_turtle_goes(real_turtle, mode):
    chance, names = random.Random(mode), contents()
    PAPER.restart()
    names["mode"](mode)
    ours, real = names["Turtle"](), real_turtle.TNavigator(mode)
    real._tracer = real._delay = real.speed = lambda *_: 0
    arguments = dict.fromkeys(("fd", "bk", "lt", "rt", "seth", "setx", "sety"), 1)
    arguments |= {"goto": 2, "circle": 2, "home": 0, "degrees": 0, "radians": 0}
    for name in chance.choices(list(arguments), k=400):
        values = [chance.uniform(-200, 200) for _ in range(arguments[name])]
        for turtle in (ours, real):
            getattr(turtle, name)(*values)
        assert ours.pos() == pytest.approx(real.pos(), abs=1e-5), name
        assert ours.heading() == pytest.approx(real.heading(), abs=1e-5), name
        assert ours.towards(3, 4) == pytest.approx(real.towards(3, 4), abs=1e-5), name


@pytest.mark.parametrize("name", FIGURES)
def test_a_shape_is_known_anywhere_but_not_with_a_line_more_or_less(name):
    figure, chance = draw(FIGURES[name]), random.Random(name)
    longer = [*figure, (20 + 31j, 30 + 29j)]
    assert cause(figure, moved(figure, chance)) is None
    assert cause(figure, moved(longer, chance)) == "draws extra lines"
    assert cause(longer, moved(figure, chance)) == "leaves lines out"


def test_a_circle_may_start_anywhere_or_be_many_short_lines():
    snowman = draw(FIGURES["snowman"])
    sideways = "lt(13); hop(60, 60); seth(90); circle(60); hop(-40, 160); circle(-40)"
    drawn = draw(f"{sideways}; hop(25, 225); circle(25)")
    assert cause(snowman, drawn, in_place=True) is None
    assert cause(snowman, moved(drawn, random.Random(1))) is None
    assert cause(draw("circle(57.3)"), draw("for n in range(360): fd(1); rt(1)")) is None


@pytest.mark.parametrize("in_place", [True, False])
def test_rounding_is_forgiven_but_not_one_too_many(in_place):
    square = "for n in range(4): fd({}); lt(90)"
    assert cause(draw(square.format(100)), draw(square.format(100.4)), in_place) is None
    assert cause(draw(square.format(100)), draw(square.format(101)), in_place)
    assert cause(draw(square.format(1)), draw(square.format(1.4)), in_place)


def test_a_scribble_is_judged_and_its_picture_stays_small():
    chance = random.Random(2)
    points = [complex(chance.uniform(0, 300), chance.uniform(0, 300)) for _ in range(20_000)]
    scribble = list(zip(points[::2], points[1::2], strict=True))
    problem = compare_drawings(draw(FIGURES["flag"]), scribble, True, 0, "It")
    assert not problem.undecided
    assert sum(len(stroke.points) for stroke in problem.pictures[1].strokes) < 33_000


@pytest.mark.parametrize("reading", [None, [1, 2, 3], [0, 0, 1, float("nan")], [0, 0, 1, "2"]])
def test_what_is_not_lines_is_refused(reading):
    with pytest.raises(ShapeError):
        read_lines(reading)


def test_grading_imports_no_geometry_until_something_is_drawn():
    code = "import sys, grader.engine.grading, grader.engine.demands.turtle; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "grader.engine.grading" in modules
    assert "engine.pictures" not in modules
    assert "guest.turtles" not in modules
