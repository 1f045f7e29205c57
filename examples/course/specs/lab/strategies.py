from hypothesis import strategies as st


def composites():
    return st.builds(lambda a, b: a * b, st.integers(2, 30), st.integers(2, 30))
