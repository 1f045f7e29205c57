# Homework 8 by Dalia Haddad, an invented student

import random
from collections import Counter

FACES = range(1, 7)
STARTING_STONES = 21
LARGEST_MOVE = 3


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
    return steps


def search(limit):
    return max(range(1, limit), key=countSteps)


def isGameOver(stones):
    return stones == 0


def nextPlayer(player):
    return "Bob" if player == "Alice" else "Alice"


def getMove(player, stones):
    largest = min(LARGEST_MOVE, stones)
    answer = input(f"{player}, how many stones do you take? ").strip()
    while not (answer.isdecimal() and 1 <= int(answer) <= largest):
        answer = input(f"Type a whole number from 1 to {largest}: ").strip()
    return int(answer)


def playStones():
    stones = STARTING_STONES
    player = "Alice"
    while not isGameOver(stones):
        print("Stones left:", stones)
        stones -= getMove(player, stones)
        player = nextPlayer(player)
    print(f"{player} wins!")
    return player
