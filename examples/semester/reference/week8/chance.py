import random

BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


def play(mine):
    theirs = random.choice(list(BEATS))
    print("I play", theirs)
    if theirs == mine:
        return "tie"
    return "win" if BEATS[mine] == theirs else "lose"


def underside():
    return 9 - random.randint(1, 8)


def estimate_pi(darts):
    inside = sum(random.random() ** 2 + random.random() ** 2 <= 1 for _ in range(darts))
    return 4 * inside / darts
