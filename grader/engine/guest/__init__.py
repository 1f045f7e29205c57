"""What runs beside student code. It observes; it never sees an expected answer."""

# A guest cannot read this package, so each of these modules is sent to it.
MODULES = (
    "arrays",
    "instruments.arguments",
    "instruments.calls",
    "instruments.clock",
    "instruments.console",
    "instruments.dealer",
    "instruments.files",
    "instruments.instrument",
    "instruments.randomness",
    "instruments.terminal",
    "libraries",
    "loader",
    "meter",
    "outline",
    "parsing",
    "runner",
    "scopes",
    "serve",
    "source_usage",
    "top_level",
    "values",
)
