"""Files and Python objects in. The readers are imported only when they are needed."""

from refimpl.core.table import Table


def as_table(data: object) -> Table:
    """A table as it is, or the one that `make_table` makes of a frame, of records and so on."""
    if isinstance(data, Table):
        return data
    from refimpl.read.reading import make_table

    return make_table(data)
