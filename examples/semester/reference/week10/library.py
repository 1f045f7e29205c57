from datetime import date

loans = 0


def days_until(month, day):
    today = date.today()
    is_past = (month, day) < (today.month, today.day)
    return (date(today.year + is_past, month, day) - today).days


def lend():
    global loans
    loans += 1


class Shelf:
    def __init__(self, room):
        self.room = room
        self.books = []

    def add(self, title):
        if len(self.books) == self.room:
            raise ValueError("the shelf is full")
        self.books.append(title)
