# Homework 8 by Bruno Peña, an invented student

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
    steps = 1
    while n != 1:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        steps += 1
    return steps


def search(limit):
    return max(range(1, limit + 1), key=countSteps)


def gameOver(a, b):
    return max(a, b) >= 4 and abs(a - b) >= 2


def setOver(a, b):
    return max(a, b) == 7 or (max(a, b) == 6 and abs(a - b) >= 2)


def matchOver(a, b):
    return max(a, b) > 3


def simOneGame(probA, probB):
    pointsA = pointsB = 0
    while not gameOver(pointsA, pointsB):
        if random.random() < probA:
            pointsA += 1
        else:
            pointsB += 1
    return pointsA, pointsB


def simOneSet(probA, probB):
    gamesA = gamesB = 0
    while not setOver(gamesA, gamesB):
        pointsA, pointsB = simOneGame(probA, probB)
        if pointsA > pointsB:
            gamesA += 1
        else:
            gamesB += 1
    return gamesA, gamesB


def simOneMatch(probA, probB):
    setsA = setsB = 0
    while not matchOver(setsA, setsB):
        gamesA, gamesB = simOneSet(probA, probB)
        if gamesA > gamesB:
            setsA += 1
        else:
            setsB += 1
    return setsA, setsB


def simNMatches(n, probA, probB):
    winsA = 0
    for _ in range(n):
        setsA, setsB = simOneMatch(probA, probB)
        if setsA > setsB:
            winsA += 1
    return winsA, n - winsA


def printIntro():
    print("This program simulates tennis matches between players A and B.")


def getInputs():
    probA = float(input("Percentage of points that A wins: ")) / 100
    n = int(input("Matches to simulate: "))
    return probA, 1 - probA, n


def printSummary(winsA, winsB, n):
    print("Matches simulated:", n)
    print(f"Wins for A: {winsA} ({winsA / n:.1%})")
    print(f"Wins for B: {winsB} ({winsB / n:.1%})")


def main():
    printIntro()
    probA, probB, n = getInputs()
    winsA, winsB = simNMatches(n, probA, probB)
    printSummary(winsA, winsB, n)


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
