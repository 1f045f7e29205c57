import numpy as np
import pandas as pd


def shares(table):
    return table / np.sum(table, axis=1, keepdims=True)


def takings(path):
    sales = pd.read_csv(path)
    money = sales["count"] * sales["price"]
    return money.groupby(sales["day"]).sum().sort_values(ascending=False)
