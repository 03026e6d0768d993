"""`python -m refimpl`."""

import sys

if sys.version_info < (3, 15):  # noqa: UP036 - a bare clone has no installer to check this
    sys.exit("refimpl needs Python 3.15 or later")

from refimpl.cli.main import entry

entry()
