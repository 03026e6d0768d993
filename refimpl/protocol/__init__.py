"""One JSON request in, one JSON answer out."""

from refimpl.protocol.serve import solve, solve_line

__all__ = ["solve", "solve_line"]
