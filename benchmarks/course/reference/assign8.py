import random


def gameOver(a, b):
    return max(a, b) >= 4 and abs(a - b) >= 2


def setOver(a, b):
    return 7 in (a, b) or (6 in (a, b) and abs(a - b) >= 2)


def matchOver(a, b):
    return 3 in (a, b)


def pigturn():
    total = 0
    while (die := random.randint(1, 6)) != 1:
        total += die
        if input(f"{die}, making {total}. Hold or roll? ") == "h":
            return total
    print("A 1.")
    return 0
