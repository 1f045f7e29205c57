from grader.compile.helpers import helper_source

REFERENCE = """
import math
SQUARES = {}
for n in range(4):
    SQUARES[n] = n * n
SQUARES.update(nine=81)
def answer(): return 42
def square(n): return math.floor(SQUARES[n])
print(math.sqrt(answer()))
if __name__ == "__main__":
    SQUARES.clear()
"""


def test_a_helper_comes_with_what_sets_it_up_and_nothing_else():
    source, _ = helper_source(REFERENCE, "square", ())
    namespace = {"__name__": "__main__"}
    exec(source, namespace)
    assert [namespace["square"](n) for n in (3, "nine")] == [9, 81]
    assert "answer" not in source
