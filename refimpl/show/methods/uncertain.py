"""How a tree for uncertain attributes is shown."""

from refimpl.core.tree import Node
from refimpl.show.methods import Method
from refimpl.show.words import STOPPED


class Shown(Method):
    name = "The uncertain tree"
    stopping = ("pruning_rules",)

    def reason(self, node: Node) -> str:
        if node.stop != "no-candidates":
            return super().reason(node)
        ordered = any(each.kind != "nominal" for each in self.model.schema.attributes)
        ours = "is_candidate" not in self.model.steps.replaced
        cuts = self.model.settings.split == "binary" and ordered and ours
        return "no cut leaves min_mass on each side" if cuts else STOPPED[node.stop]
