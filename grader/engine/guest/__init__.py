"""What runs beside student code. It observes; it never sees an expected answer."""

MODULES = (
    "grader.engine.guest.values",
    "grader.engine.guest.meter",
    "grader.engine.guest.console",
    "grader.engine.guest.dealer",
    "grader.engine.guest.chance",
    "grader.engine.guest.clock",
    "grader.engine.guest.parsing",
    "grader.engine.guest.outline",
    "grader.engine.guest.scopes",
    "grader.engine.guest.vocabulary",
    "grader.engine.guest.loader",
    "grader.engine.guest.rehearsal",
    "grader.engine.guest.runner",
    "grader.engine.guest.serve",
)
