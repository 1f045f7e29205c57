"""The allow-list takes what beginners usually write, and nothing that outlives a reload."""

import ast

import pytest

from grader.engine.guest.containment import is_contained

CONTAINED = [
    "import random, math\nfrom collections import Counter\nprint(random.choice([math.pi]))",
    "from random import *\nfrom helpers import roll\nif __name__ == '__main__': roll()",
    "import sys\nsys.setrecursionlimit(5000)\nsys.stdout.write(sys.argv[0])\nsys.exit()",
    "class A(B):\n def __init__(self):\n  super().__init__()\n  self._n = self.queue = 1\n"
    " def __eq__(self, other): return self._n == other._n",
    "def each():\n try: n = int(input())\n except ValueError: n = 0\n yield n",
]
NOT_CONTAINED = [
    "import os",
    "import os.path",
    "from threading import Thread",
    "from . import other",
    "import math\nmath.pi = 3",
    "import math\ndel math.pi",
    "import math\nfor math.pi in [3]: pass",
    "import random\nrandom._os.chdir('/')",
    "from random import _os",
    "import typing\ntyping.sys.settrace(print)",
    "import dataclasses\ndataclasses.builtins",
    "import sys as s\ns.modules.clear()",
    "from sys import path",
    "from sys import *",
    "def f(): open('a', 'w')",
    "f = lambda: eval('1')",
    "def f(a=setattr): pass",
    "print(f'{id(1)}')",
    "__builtins__['len'] = 1",
    "__import__('os')",
    "print.__self__",
    "def f(self): self.__globals__.clear()",
    "from operator import *\nattrgetter('a')",
    "class A:\n def __del__(self): print(1)",
    "def each():\n try: yield 1\n finally: print(1)",
    "async def f(): pass",
]


@pytest.mark.parametrize("code", CONTAINED + NOT_CONTAINED)
def test_code_is_contained_only_if_all_that_it_uses_is_listed(code):
    assert is_contained(ast.parse(code).body, {"helpers"}) == (code in CONTAINED)
