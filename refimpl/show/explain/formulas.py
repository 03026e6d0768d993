"""The formulas in use. Each is its function's own first line, marked if a reading replaced it."""

from collections.abc import Iterator, Mapping
from functools import cache

from refimpl.core.steps import Function, Steps, callees
from refimpl.show.explain.document import Rule
from refimpl.show.explain.figures import listed

STANDINGS = (
    "The patent's formulas were not in the text that we had. Each rule below is marked: claim, "
    "if the claim's words say it; standard, if it is a published formula; reading, if it is our "
    "choice, from which the patent's may differ; extension, if it goes beyond the patent."
)
_STANDARD = ("refimpl.core.information", "refimpl.core.flow", "refimpl.c45")


class Formulas:
    """`standings` has those of the default steps that are neither standard nor our reading."""

    def __init__(self, steps: Steps, standings: Mapping[str, str]) -> None:
        self.steps, self.standings = steps, standings
        self.used_by = cache(self._used_by)

    def are_ours(self, *names: str) -> bool:
        """Whether no reading replaces these steps, so that words about how they work are true."""
        return self.steps.replaced.keys().isdisjoint(names)

    def own(self, name: str) -> Rule:
        """A step's formula, and whose it is."""
        text = self.steps.formula(name) or f"{name}(…), which has no docstring"
        if reading := self.steps.replaced.get(name):
            whose = "reading " if reading.shipped else "yours: "
            return Rule(text, whose + reading.name.removeprefix("your "))
        is_standard = self.steps.defaults[name].__module__.startswith(_STANDARD)
        return Rule(text, self.standings.get(name, "standard" if is_standard else "reading"))

    def rule(self, name: str) -> Rule:
        """The same, with any replaced steps that a default one rests on."""
        text, standing = self.own(name)
        below = self.are_ours(name) and listed(self.steps.changes(self.steps.defaults[name]))
        return Rule(f"{text} (with {below} replaced)" if below else text, standing)

    def line(self, name: str) -> str:
        """The formula for a table or a sentence. Only a standard one goes unmarked."""
        return str(self.own(name)).removesuffix(" [standard]")

    def _used_by(self, *names: str) -> list[str]:
        """These steps and those that they call, each after the ones that it rests on."""
        defaults, seen = self.steps.defaults, set[Function]()

        def visit(function: Function) -> Iterator[str]:
            if function not in seen:
                seen.add(function)
                is_step = defaults.get(name := function.__name__) is function
                in_use = self.steps.function(name) if is_step else function
                for _, callee in sorted(callees(in_use)):
                    yield from visit(callee)
                yield from [name] * is_step

        return [*visit(defaults[name]) for name in names]
