"""A number as a float, a bound on that float's error, and a note of how the number was made."""

from collections.abc import Callable, Sequence
from typing import Any

from refimpl.exact.rationals import rational


class Recipe:
    """A number within `error` of `approx`, which is exactly `step` applied to `operands`.

    A step is "constant", "total", "product", "quotient", "log2" or "exp2", or else a function that
    is yet to be called. After an overflow the error is infinite or NaN, and decides nothing.
    """

    __slots__ = ("approx", "error", "known", "operands", "step")

    def __init__(
        self, approx: float, error: float, step: str | Callable[..., Any], operands: Sequence[Any]
    ) -> None:
        self.approx, self.error = approx, error
        self.step, self.operands = step, operands
        self.known: dict[object, Any] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.approx, self.error, self.step, self._flat_operands())

    def follow(self, arithmetic: Any, hasty: bool = False) -> Any:
        """The value in an arithmetic that has a function for each step, or None if it gives up.

        This is a recursion over the operands, on a stack of its own since recipes can be deep.
        A `hasty` one gives up rather than call the function of a number that has close bounds.
        """
        stack: list[tuple[Recipe, Sequence[Recipe] | None]] = [(self, None)]
        while stack:
            node, operands = stack.pop()
            known = node.known = node.known or {}
            if arithmetic in known:
                continue
            if callable(node.step):
                if hasty and known:
                    return None
                node._call()
            if node.step == "constant":
                known[arithmetic] = arithmetic.constant(*node.operands)
            elif operands is None:
                operands = node._flat_operands()
                stack += [(node, operands), *[(each, None) for each in operands]]
            else:
                values = [each.known[arithmetic] for each in operands]  # type: ignore[index]
                try:
                    step = getattr(arithmetic, str(node.step))
                    known[arithmetic] = None if None in values else step(*values)
                except ArithmeticError:
                    known[arithmetic] = None
        return known[arithmetic]

    def _call(self) -> None:
        value = self.step(*self.operands)  # type: ignore[operator]
        if isinstance(value, Recipe):
            self.step, self.operands = "total", (value,)
        else:
            self.step, self.operands = "constant", (rational(value),)

    def _flat_operands(self) -> Sequence[Any]:
        """The operands, with a running total ((a + b) + c) + d taken as one sum of four."""
        node, terms = self, list[Recipe]()
        while node.step == "total":
            node, *others = node.operands
            terms += others
        return self.operands if node is self else [node, *terms]
