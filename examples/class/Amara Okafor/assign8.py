# Homework 8 by Amara Okafor, an invented student

import random
from collections import Counter

FACES = range(1, 7)
STARTING_STONES = 21
LARGEST_MOVE = 3
PIG_GOAL = 100
PIG_TURNS = 10
RANKS = [2, 3, 4, 5, 6, 7, 8, 9, 10, "Jack", "Queen", "King", "Ace"]
DEALS = 10_000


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
    return max(range(1, limit + 1), key=countSteps)


def gameOver(a, b):
    return max(a, b) >= 4 and abs(a - b) >= 2


def setOver(a, b):
    return max(a, b) == 7 or (max(a, b) == 6 and abs(a - b) >= 2)


def matchOver(a, b):
    return max(a, b) == 3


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


def pigturn():
    total = 0
    while True:
        die = roll()
        if die == 1:
            print("You rolled a 1, so you get 0 points this turn")
            return 0
        total += die
        print(f"You rolled a {die} ({total} points so far)")
        if input("Type 'h' to hold or 'r' to roll again: ") == "h":
            return total


def pig():
    score = 0
    for turnsLeft in reversed(range(PIG_TURNS)):
        score += pigturn()
        if score >= PIG_GOAL:
            print(f"You win, with {score} points!")
            return
        if turnsLeft:
            print(f"You now have {score} points with {turnsLeft} turns left")
    print(f"You lose, with {score} points.")


def fullhouse():
    deck = RANKS * 4
    fullHouses = 0
    for _ in range(DEALS):
        hand = random.sample(deck, 5)
        if sorted(hand.count(rank) for rank in set(hand)) == [2, 3]:
            fullHouses += 1
    print(f"Full houses: {fullHouses / DEALS:.4%}")
