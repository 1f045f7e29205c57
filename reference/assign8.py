"""Homework 8: dice, hailstones, tennis, the Game of Stones, Pig and poker."""

import random
from collections import Counter

FACES = range(1, 7)
STARTING_STONES = 21
LARGEST_MOVE = 3
PIG_GOAL = 100
PIG_TURNS = 10
RANKS = [2, 3, 4, 5, 6, 7, 8, 9, 10, "Jack", "Queen", "King", "Ace"]
DEALS = 10_000


# Part 1: lab functions


def roll():
    """Return one roll of a fair six-sided die."""
    return random.randint(1, 6)


def dicetest(n):
    """Roll a die n times. Show and return how often each face came up."""
    counts = Counter(roll() for _ in range(n))
    for face in FACES:
        print(f"Face {face}: {counts[face]}")
    return [counts[face] for face in FACES]


def throwUntilAlike(dice):
    """Throw some dice until all of them match. Return the number of throws."""
    throws = 0
    while True:
        faces = [roll() for _ in range(dice)]
        throws += 1
        print("You threw", *faces)
        if len(set(faces)) == 1:
            return throws


def doubles():
    """Return the number of throws that it takes for two dice to match."""
    return throwUntilAlike(2)


def threekind():
    """Return the number of throws that it takes for three dice to match."""
    return throwUntilAlike(3)


def countSteps(n):
    """Return the number of hailstone steps from n down to 1."""
    steps = 0
    while n != 1:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        steps += 1
    return steps


def search(limit):
    """Return the start from 1 to limit that takes the most steps."""
    # max() keeps the first of equals, which is the smallest start.
    return max(range(1, limit + 1), key=countSteps)


# Part 2: tennis


def gameOver(a, b):
    """A game goes to the first player with 4 points and a lead of 2."""
    return max(a, b) >= 4 and abs(a - b) >= 2


def setOver(a, b):
    """A set goes to the first player with 7 games, or with 6 and a lead of 2."""
    return max(a, b) == 7 or (max(a, b) == 6 and abs(a - b) >= 2)


def matchOver(a, b):
    """A match goes to the first player with 3 sets."""
    return max(a, b) == 3


def simOneGame(probA, probB):
    """Play a game. Return both players' points."""
    pointsA = pointsB = 0
    while not gameOver(pointsA, pointsB):
        if random.random() < probA:
            pointsA += 1
        else:
            pointsB += 1
    return pointsA, pointsB


def simOneSet(probA, probB):
    """Play a set. Return both players' games."""
    gamesA = gamesB = 0
    while not setOver(gamesA, gamesB):
        pointsA, pointsB = simOneGame(probA, probB)
        if pointsA > pointsB:
            gamesA += 1
        else:
            gamesB += 1
    return gamesA, gamesB


def simOneMatch(probA, probB):
    """Play a match. Return both players' sets."""
    setsA = setsB = 0
    while not matchOver(setsA, setsB):
        gamesA, gamesB = simOneSet(probA, probB)
        if gamesA > gamesB:
            setsA += 1
        else:
            setsB += 1
    return setsA, setsB


def simNMatches(n, probA, probB):
    """Play n matches. Return both players' wins."""
    winsA = 0
    for _ in range(n):
        setsA, setsB = simOneMatch(probA, probB)
        if setsA > setsB:
            winsA += 1
    return winsA, n - winsA


def printIntro():
    print("This program simulates tennis matches between players A and B.")


def getInputs():
    """Return both players' chances of winning a point, and the number of matches."""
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


# Part 3: the Game of Stones


def isGameOver(stones):
    return stones == 0


def nextPlayer(player):
    return "Bob" if player == "Alice" else "Alice"


def getMove(player, stones):
    """Ask the player until they name a legal move. Return it."""
    largest = min(LARGEST_MOVE, stones)
    answer = input(f"{player}, how many stones do you take? ").strip()
    while not (answer.isdecimal() and 1 <= int(answer) <= largest):
        answer = input(f"Type a whole number from 1 to {largest}: ").strip()
    return int(answer)


def playStones():
    """Play one game. Whoever takes the last stone loses. Return the winner's name."""
    stones = STARTING_STONES
    player = "Alice"
    while not isGameOver(stones):
        print("Stones left:", stones)
        stones -= getMove(player, stones)
        player = nextPlayer(player)
    print(f"{player} wins!")
    return player


# Extra credit


def pigturn():
    """Play one turn of Pig. Return its points."""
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
    """Play solitaire Pig: reach 100 points within 10 turns."""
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
    """Estimate the chance of being dealt a full house."""
    deck = RANKS * 4
    fullHouses = 0
    for _ in range(DEALS):
        hand = random.sample(deck, 5)
        if sorted(hand.count(rank) for rank in set(hand)) == [2, 3]:
            fullHouses += 1
    print(f"Full houses: {fullHouses / DEALS:.4%}")


if __name__ == "__main__":
    main()
