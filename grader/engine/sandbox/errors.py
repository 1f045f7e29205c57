"""How a guest, or the whole sandbox, can fail."""

from grader.engine.errors import GraderError


class GuestLost(Exception):
    """The guest has been killed. `reason` is time, memory, exited, garbage, stalled or bulk."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class SandboxClosed(GraderError):
    """Grading was called off. This is no verdict on a student."""

    def __init__(self, message: str = "the sandbox was closed") -> None:
        super().__init__(message)
