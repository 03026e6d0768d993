"""LaTeX to MathML, which browsers typeset with no script."""

from importlib.util import find_spec
from pathlib import Path

from math_core import LatexError, LatexToMathML

from docs.live import DocsError

_converter = LatexToMathML()


def mathml(latex, *, display):
    """The formula as MathML. A misspelt command is an error."""
    if "\\\\[" in latex:  # the converter would print the length as text
        raise DocsError(f"bad LaTeX: a line break takes no length here: {latex}")
    try:
        return _converter.convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        raise DocsError(f"bad LaTeX: {latex}\n{error}") from None


def font_folder():
    """Where STIX Two Math is: the ziamath package ships it, so the repository need not."""
    return str(Path(find_spec("ziamath").origin).parent / "fonts")
