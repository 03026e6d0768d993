"""The formulas in use. Each is its function's own first line, marked if a reading replaced it."""

from collections.abc import Iterable, Iterator, Mapping

from refimpl.core.steps import Function, Steps, callees
from refimpl.show.explain.document import Paragraph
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
        self._used: dict[tuple[str, ...], list[str]] = {}

    def are_ours(self, *names: str) -> bool:
        """Whether no reading replaces these steps, so that words about how they work are true."""
        return self.steps.replaced.keys().isdisjoint(names)

    def rule(self, name: str) -> Paragraph:
        """A step's formula, whose it is, and any replaced steps that it rests on."""
        text = self.steps.formula(name) or f"{name}(…), which has no docstring"
        if reading := self.steps.replaced.get(name):
            whose = "reading " if reading.shipped else "yours: "
            return Paragraph(text, whose + reading.name.removeprefix("your "))
        if below := listed(step for step in self.used_by([name]) if not self.are_ours(step)):
            text += f" (with {below} replaced)"
        is_standard = self.steps.defaults[name].__module__.startswith(_STANDARD)
        return Paragraph(text, self.standings.get(name, "standard" if is_standard else "reading"))

    def line(self, name: str) -> str:
        """The same for a table, where only a replaced step is marked."""
        text, standing = self.rule(name)
        return text if self.are_ours(name) else f"{text} [{standing}]"

    def used_by(self, names: Iterable[str]) -> list[str]:
        """These steps and those that they call, each after the ones that it rests on."""
        if (names := tuple(names)) in self._used:
            return self._used[names]
        defaults, seen = self.steps.defaults, set[Function]()

        def visit(function: Function) -> Iterator[str]:
            if function not in seen:
                seen.add(function)
                is_step = defaults.get(name := function.__name__) is function
                for _, callee in sorted(
                    callees(self.steps.function(name) if is_step else function)
                ):
                    yield from visit(callee)
                yield from [name] * is_step

        return self._used.setdefault(names, [s for name in names for s in visit(defaults[name])])
