"""The one error that is the user's to fix."""


class GraderError(Exception):
    """Bad input. The message names the cause in a line and is shown without a traceback."""
