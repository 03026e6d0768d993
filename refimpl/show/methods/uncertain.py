"""How a tree for uncertain attributes is shown."""

from refimpl.core.tree import Node
from refimpl.show.methods import Method


class Shown(Method):
    title = "The uncertain tree"
    stopping = ("pruning_rules",)

    def reason(self, node: Node) -> str:
        ordered = any(each.kind != "nominal" for each in self.model.schema.attributes)
        cuts = self.model.settings.split == "binary" and ordered
        if (
            cuts
            and node.stop == "no-candidates"
            and "is_candidate" not in self.model.steps.replaced
        ):
            return "no cut leaves min_mass on each side"
        return super().reason(node)
