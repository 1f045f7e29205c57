import random

from cards import value


def is_leap(year):
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)


def root(x):
    guess = x
    while abs(guess * guess - x) > 1e-12 * x:
        guess = (guess + x / guess) / 2
    return guess


def mean(numbers):
    if not numbers:
        raise ValueError("no numbers")
    return sum(numbers) / len(numbers)


def factor_pair(n):
    factor = next(factor for factor in range(2, n) if n % factor == 0)
    return factor, n // factor


def find(items, wanted):
    return items.index(wanted) if wanted in items else None


def smallest(items, k=1):
    rest = list(items)
    return [rest.pop(rest.index(min(rest))) for _ in range(k)]


def double_all(items):
    for place, item in enumerate(items):
        items[place] = 2 * item


def tally(pairs):
    totals = {}
    for name, score in pairs:
        totals[name] = totals.get(name, 0) + score
    return totals


def reverse(text):
    return reverse(text[1:]) + text[0] if text else ""


class Account:
    def __init__(self, owner):
        self.owner = owner
        self.balance = 0

    def deposit(self, amount):
        self.balance += amount

    def withdraw(self, amount):
        if amount > self.balance:
            raise ValueError("not enough money")
        self.balance -= amount

    def __str__(self):
        return f"{self.owner}: {self.balance}"


def add_up(path):
    try:
        with open(path) as file:
            return sum(int(line) for line in file)
    except FileNotFoundError:
        return None


def number_lines(source, target):
    with open(source) as lines, open(target, "w") as copy:
        for number, line in enumerate(lines, 1):
            copy.write(f"{number}: {line}")


def is_colour(word):
    with open("colours.txt") as file:
        return word in file.read().split()


def hand_value(hand):
    return sum(value(card) for card in hand)


def is_bust(hand):
    return hand_value(hand) > 21


def d4():
    return random.randint(1, 4)


def duel():
    rounds, ann, ben = 0, 0, 0
    while ann == ben:
        rounds, ann, ben = rounds + 1, d4(), d4()
        print(f"Ann rolls {ann}")
        print(f"Ben rolls {ben}")
    print("Ann wins" if ann > ben else "Ben wins")
    return rounds


def streak(chance):
    hits = 0
    while random.random() < chance:
        hits += 1
    return hits


def one_pair():
    deck = list(range(1, 14)) * 4
    pairs = sum(len(set(random.sample(deck, 5))) == 4 for _ in range(10_000))
    print(f"One pair: {pairs / 10_000:.2%}")
