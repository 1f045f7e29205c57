"""Given to students, and used in place of their copy when they are graded."""

PICTURES = {"J": 10, "Q": 10, "K": 10, "A": 11}


def value(card):
    return PICTURES[card] if card in PICTURES else int(card)
