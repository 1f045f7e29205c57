"""The guests' side of the search for a fix: one proposes edits, and another runs them."""

# These are sent to a guest only once a function has failed.
MODULES = (
    "code",
    "editor",
    "pieces",
    "rules.additions",
    "rules.calls",
    "rules.classics",
    "rules.containers",
    "rules.operands",
    "rules.operators",
    "rules.structure",
    "rules.syntax",
    "tryout",
    "variables",
)
