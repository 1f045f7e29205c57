import turtle


def star(size):
    for _ in range(5):
        turtle.forward(size)
        turtle.right(144)


def stairs(steps):
    for _ in range(steps):
        turtle.left(90)
        turtle.forward(20)
        turtle.right(90)
        turtle.forward(30)
