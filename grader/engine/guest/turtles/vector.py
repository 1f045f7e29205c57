"""The pairs that a turtle gives as positions."""

import cmath
import math
from typing import Any


class Vec2D(tuple[float, float]):
    """A pair with the arithmetic of a vector."""

    def __new__(cls, x: float, y: float) -> "Vec2D":
        return super().__new__(cls, (x, y))

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)

    def __add__(self, other: Any) -> Any:
        return Vec2D(self[0] + other[0], self[1] + other[1])

    def __sub__(self, other: Any) -> "Vec2D":
        return Vec2D(self[0] - other[0], self[1] - other[1])

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, Vec2D):
            return self[0] * other[0] + self[1] * other[1]
        return Vec2D(self[0] * other, self[1] * other)

    __rmul__ = __mul__

    def __neg__(self) -> "Vec2D":
        return Vec2D(-self[0], -self[1])

    def __abs__(self) -> float:
        return math.hypot(*self)

    def __repr__(self) -> str:
        return f"({self[0]:.2f},{self[1]:.2f})"

    def rotate(self, angle: float) -> "Vec2D":
        """Return it turned anticlockwise by so many degrees."""
        turned = complex(*self) * cmath.rect(1, math.radians(angle))
        return Vec2D(turned.real, turned.imag)
