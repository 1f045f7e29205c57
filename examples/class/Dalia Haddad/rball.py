# Homework 8 by Dalia Haddad, an invented student

import random

WINNING_SCORE = 15


def gameOver(a, b):
    return max(a, b) == WINNING_SCORE


def simOneGame(probA, probB):
    chances = {"A": probA, "B": probB}
    points = {"A": 0, "B": 0}
    server, receiver = "A", "B"
    while not gameOver(points["A"], points["B"]):
        if random.random() < chances[server]:
            points[server] += 1
        else:
            server, receiver = receiver, server
    return points["A"], points["B"]


def simNGames(n, probA, probB):
    winsA = 0
    for _ in range(n):
        pointsA, pointsB = simOneGame(probA, probB)
        if pointsA > pointsB:
            winsA += 1
    return winsA, n - winsA


def printIntro():
    print("This program simulates games of racquetball between players A and B.")


def getInputs():
    probA = float(input("Probability that A wins a serve: "))
    probB = float(input("Probability that B wins a serve: "))
    n = int(input("Games to simulate: "))
    return probA, probB, n


def printSummary(winsA, winsB):
    n = winsA + winsB
    print("Games simulated:", n)
    print(f"Wins for A: {winsA} ({winsA / n:.1%})")
    print(f"Wins for B: {winsB} ({winsB / n:.1%})")


def main():
    printIntro()
    probA, probB, n = getInputs()
    winsA, winsB = simNGames(n, probA, probB)
    printSummary(winsA, winsB)
