"""How a tree for uncertain attributes is shown."""

from refimpl.show.methods import Method


class Shown(Method):
    title = "The uncertain tree"
