import matplotlib.pyplot as plt


def temperature_chart(days, highs):
    plt.plot(days, highs)
    plt.title("This week")
    plt.xlabel("Day")
    plt.ylabel("Degrees")
    plt.show()
