# Homework 8 by Gus Tamm, an invented student

import random
from collections import Counter

FACES = range(1, 7)


def roll():
    return random.randint(1, 6)


def dicetest(n):
    counts = Counter(roll() for _ in range(n))
    for face in FACES:
        print(f"Face {face}: {counts[face]}")
    return [counts[face] for face in FACES]


def throwUntilAlike(dice):
    throws = 0
    while True:
        faces = [roll() for _ in range(dice)]
        throws += 1
        print("You threw", *faces)
        if len(set(faces)) == 1:
            return throws


def doubles():
    return throwUntilAlike(2)


def threekind():
    return throwUntilAlike(3)


def countSteps(n):
    steps = 0
    while n != 1:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        steps += 1
    print(steps)


def search(limit):
    return max(range(1, limit), key=countSteps)
