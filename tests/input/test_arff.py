"""Dense ARFF."""

from fractions import Fraction

import pytest

from refimpl import Attribute
from tests.input.shapes import column, content

ARFF = r"""% A comment, with a quote: '
@RELATION 'all sorts'

@Attribute 'sky colour' {blue, "dark, grey",'it\'s 5%', '?', NA,}  % after a line
@attribute	size	INTEGER [1,10]
@attribute mass Real
@attribute play{yes,no}
@DATA
blue,1,1.234,no,
"dark, grey"  2 , ?	yes % after a row

'it\'s 5%','3',1e2,?
'?',?,0.5,yes
NA,4,,5,no
?,4,5,no
"""


@pytest.mark.parametrize("text", [ARFF, "\ufeff" + ARFF.replace("\n", "\r\n")], ids=["LF", "CRLF"])
def test_as_weka_reads_it(read, text):
    values = ("blue", "dark, grey", "it's 5%", "?", "NA")
    assert content(read(text)) == (
        (
            Attribute("sky colour", "nominal", values),
            Attribute("size", "numeric"),
            Attribute("mass", "numeric"),
        ),
        ("play", ("yes", "no")),
        None,
        [
            ["blue", 1, Fraction("1.234"), "no"],
            ["dark, grey", 2, None, "yes"],
            ["?", None, Fraction(1, 2), "yes"],
            ["NA", 4, 5, "no"],
            [None, 4, 5, "no"],
        ],
    )


def arff(kind="numeric", row="1,a"):
    return f"@relation r\n@attribute x {kind}\n@attribute y {{a,b}}\n@data\n{row}\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (arff("string"), "'x' is a string attribute, which is not supported"),
        (arff("date 'yyyy'"), "'x' is a date attribute, which is not supported"),
        (arff("relational"), "line 2: 'x' is a relational attribute, which is not supported"),
        (arff(row="{0 1, 1 a}"), "line 5: sparse rows are not supported"),
        (arff(row="1,a,{2}"), "line 5: row weights, such as {2}, are not supported"),
        (arff("numric"), "line 2: unknown type 'numric'; did you mean 'numeric'?"),
        (arff("axis numeric"), "a name with spaces needs quotes"),
        (arff(""), "line 2: @attribute needs a name and a type"),
        (arff("{p,q"), "line 2: the values of 'x' must end with }"),
        (arff("{p,p}", "p,a"), "t.csv: in 'x', the value 'p' is declared twice"),
        (arff(row="1"), "line 5: expected 2 values, found 1"),
        (arff(row="1,'a"), "line 5: a quote opens and is not closed"),
        (arff(row="one,a"), "line 5, column 'x': 'one' is not a number"),
        (arff(row="1,A"), "line 5, column 'y': 'A' is not declared; did you mean 'a'?"),
        (arff().replace("@data", "@dat"), "line 4: expected @relation, @attribute, or @data"),
        ("@relation r\n", "t.csv: the file has no @data line"),
    ],
    ids=range(16),
)
def test_refusals(refusal, text, message):
    assert message in refusal(text)


def test_strings_may_be_names_or_ids(read):
    assert column(read(arff("string", "'p q',a"), nominal="x")) == ["p q"]
    assert read(ARFF.replace("size\tINTEGER [1,10]", "id string")).ids == ["1", "2", "", "4", "4"]
