def times_table(n):
    print("Times table")
    for multiplier in range(1, 4):
        print(f"{multiplier} x {n} = {multiplier * n}")


def triangle(rows):
    for row in range(1, rows + 1):
        print("*" * row)
