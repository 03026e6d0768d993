"""Pictures as SVG: a tree, intervals over their segments, and a query among its neighbours."""
