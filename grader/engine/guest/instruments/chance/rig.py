"""The protocol of whatever decides draws, and the two simplest such rigs."""

from collections.abc import Sequence
from typing import Any

MOST_PICKS = 40
Weights = Sequence[float] | None


class Rig:
    """Is told of each draw and what it gave by chance, and may give something else."""

    def fraction(self, natural: float) -> float:
        """Return a number from 0 up to 1."""
        return natural

    def index(self, items: Sequence[Any], natural: int, weights: Weights = None) -> int:
        """Return the position of the item that comes up."""
        return natural

    def arrange(self, pile: list[Any], original: Sequence[Any], dealt: int | None) -> None:
        """Reorder a pile that chance has mixed. `dealt` is a sample's size; None for a shuffle."""

    def read(self) -> dict[str, Any]:
        """Return its fields of a plain `Drawn`."""
        return {}


class Picker(Rig):
    """Gives each draw the index that it is told to, so that every branch can be walked."""

    def __init__(self, picks: Sequence[int]) -> None:
        self._picks = picks
        self._path: list[int] = []

    def fraction(self, natural: float) -> float:
        self._path.append(0)
        return natural

    def index(self, items: Sequence[Any], natural: int, weights: Weights = None) -> int:
        step = len(self._path)
        self._path.append(0 if weights else len(items))
        if step >= len(self._picks):
            return natural
        return min(self._picks[step], len(items) - 1)

    def arrange(self, pile: list[Any], original: Sequence[Any], dealt: int | None) -> None:
        left = list(original)
        count = len(left) if dealt is None else dealt
        pile[:] = [left.pop(self.index(left, 0)) for _ in range(count)] + left

    def read(self) -> dict[str, Any]:
        return {"path": self._path if len(self._path) <= MOST_PICKS else [0]}


class Skew(Rig):
    """Bends every draw towards one end. A figure that comes from the draws then moves."""

    def __init__(self, power: float, luck: Any) -> None:
        self._power, self._luck = power, luck

    def fraction(self, natural: float) -> float:
        return min(float(natural**self._power), 1 - 1e-12)

    def index(self, items: Sequence[Any], natural: int, weights: Weights = None) -> int:
        return int(self.fraction(self._luck.random()) * len(items))

    def arrange(self, pile: list[Any], original: Sequence[Any], dealt: int | None) -> None:
        left = list(original)
        pile[:] = [left.pop(self.index(left, 0)) for _ in original]
