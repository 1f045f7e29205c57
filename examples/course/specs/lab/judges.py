def multiplies_to_n(run):
    match run.result:
        case [int(a), int(b)] if a > 1 and b > 1:
            return a * b == run.arguments["n"] or f"{a} times {b} is not {run.arguments['n']}."
    return "Return two whole numbers above 1."
