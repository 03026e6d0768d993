"""The same table, however it was saved; or one message that names the cause and the place."""

import csv
import io
from unicodedata import normalize

import pytest

from refimpl import RefimplError, read_table
from tests.input.shapes import CONTENT, CSV, column, content

ROWS = list(csv.reader(io.StringIO(CSV)))
HEADER, BODY = CSV.split("\n", 1)


def written(rows=ROWS, **style):
    csv.writer(text := io.StringIO(), **style).writerows(rows)
    return text.getvalue()


def with_commas(delimiter):
    rows = [[c.replace(".", ",") if c.count(".") == 1 else c for c in row] for row in ROWS]
    return written(rows, delimiter=delimiter)


def indexed(name, labels):
    return written([[label, *row] for label, row in zip([name, *labels], ROWS, strict=True)])


SAVED_AS = {
    "clean": CSV,
    "tabs": written(delimiter="\t"),
    "bars": written(delimiter="|"),
    "semicolons": written(delimiter=";"),
    "semicolons and decimal commas": with_commas(";"),
    "tabs and decimal commas": with_commas("\t"),
    "quoted decimal commas": with_commas(","),
    "Excel's sep line": "sep=;\n" + with_commas(";"),
    "all quoted": written(quoting=csv.QUOTE_ALL),
    "byte-order mark": "\ufeff" + CSV,
    "CRLF": CSV.replace("\n", "\r\n"),
    "CR": CSV.replace("\n", "\r"),
    "no last line end": CSV.rstrip(),
    "blank rows": "\n" + CSV.replace("\n", "\n\n,,,,\n"),
    "title": "Customers\n" + CSV,
    "title with commas": "Customers, spring, 2024\n\n" + CSV,
    "padded titles": "Customers,,,,\nExported,today,,,\n,,,,\n" + CSV,
    "left margin": written([["", "Customers"], *[["", *row] for row in ROWS]]),
    "comments": f"# made, for once, with care\n{HEADER}\n# first batch\n{BODY}# end\n",
    "footnote": CSV + "\nSource: a survey\n",
    "totals": CSV + "total,all cities,1197.75,n.a.,\n",
    "Markdown fence": f"```csv\n{CSV}```\n",
    "spaces": "".join(" , ".join(f'"{cell}"' for cell in row) + " \n" for row in ROWS),
    "no-break space": CSV.replace("São Paulo", "São\xa0Paulo"),
    "trailing separator": CSV.replace("\n", ",\n"),
    "trailing separator below the header": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "trailing separator in the header": HEADER + ",\n" + BODY,
    "decomposed accents": normalize("NFD", CSV),
    "empty as missing": CSV.replace("?", ""),
    "NA as missing": CSV.replace("?", "NA"),
    "Excel's #N/A": CSV.replace("?", "#N/A"),
    "pandas' index": indexed("", range(4)),
    "pandas' index, saved twice": indexed("Unnamed: 0", [7, 2, 2, 9]),
    "R's row names": CSV.removeprefix("id"),
    "ID": CSV.replace("id", "ID"),
    "two files joined": CSV.replace("c,", f"{HEADER}\nc,"),
    "unquoted brackets": CSV.replace("20..24", "[20, 24]").replace("40..44", "[40,44]"),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_the_same_table(read, way):
    assert content(read(SAVED_AS[way])) == CONTENT


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "gb18030"])
def test_other_encodings_must_be_named(read, refusal, encoding):
    assert "encoding=" in refusal(CSV.encode(encoding))
    assert content(read(CSV.encode(encoding), encoding=encoding)) == CONTENT


def test_a_file_with_no_header(read, refusal):
    data = "5.1,3.5,setosa\n7.0,3.2,versicolor\n6.3,3.3,virginica\n"
    assert "header=False" in refusal(data)
    table = read(data, header=False)
    assert (table.schema.names, table.schema.target, len(table)) == (("c1", "c2"), "c3", 3)
    assert read(data, header=False, target="c1").schema.classes == ("5.1", "6.3", "7")


def test_names_with_no_header_are_noticed(refusal):
    assert "header=False" in refusal("sunny,hot,no\nsunny,mild,no\nrainy,hot,yes\n")
    assert "header=False" in refusal("sunny,hot,no\nsunny,hot,no\nrainy,hot,no\n")


def test_a_sparse_first_row_is_no_title(read):
    assert column(read("1,,,,,a\n2,3,4,5,6,b\n7,8,9,1,2,a\n", header=False)) == [1, 2, 7]


def test_numbers_as_names(read, refusal):
    years = "2019,2020,trend\n1,2,up\n4,3,down\n"
    assert "header=True" in refusal(years)
    assert read(years, header=True).schema.names == ("2019", "2020")
    assert read("0,1,2\n5,6,a\n7,8,b\n").schema.names == ("0", "1")  # pandas' own names


def test_a_cell_may_have_a_line_break(read, refusal):
    text = 'x,n,y\n"two\nlines",1,a\nplain,2,b\n'
    assert column(read(text)) == ["two\nlines", "plain"]
    assert refusal(text + "plain,many,b\n").startswith("t.csv, line 5, column 'n'")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "t.csv: the file is empty"),
        ("x,y\n", "t.csv: there is no row with a class in 'y'"),
        ("x y\n1 a\n", "t.csv: found 1 column to use"),
        ("x,z,y\n1,2,a\n3,b\n4,5,a\n", "t.csv, line 3: 2 cells, but line 1 has 3"),
        ("x,z,y\n1,2,a\n4,5,a\n3", "t.csv, line 4: 1 cell, but line 1 has 3"),
        ("x,y\n1,a\n2,5,b\n3,a\n", "line 3: 3 cells, but line 1 has 2; a cell with ',' in it"),
        ("x,y,\n1,a,\n2,5,b\n3,a,\n", "line 3: 'b' stands in column 3, which has no name"),
        (",x,y\n1.5,1,a\n2.5,2,b\n", "line 2: '1.5' stands in column 1, which has no name"),
        ("x,x,y\n1,2,a\n", "t.csv, line 1: columns 1 and 2 are both called 'x'"),
        ('x,y\n1,a\n2,"b\n3,a\n', 't.csv, line 3: a quote (") opens and is not closed'),
        ('x,z,y\n1,"p,a\n2,q,b\n3,r",a\n', 't.csv, line 2: a quote (") opens'),
        ("x,y\n" + "a" * 200_000 + ",b\n", "line 2: a cell passes the limit of 131,072"),
        ("x,y\n1,a\n2,é\n".encode("cp1252"), "t.csv, line 3: this is not utf-8 text"),
    ],
    ids=range(13),
)
def test_refusals(refusal, text, message):
    assert message in refusal(text)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": "bougt"}, "target: there is no column 'bougt'; did you mean 'bought'?"),
        ({"ignore": "city,incom"}, "there is no column 'incom'; did you mean 'income'?"),
        ({"target": "city", "ignore": ["city"]}, "'city' is the class, so it cannot be ignored"),
        ({"encoding": "utf-9"}, "unknown encoding 'utf-9'"),
        ({"delimiter": ";;"}, "delimiter must be one character"),
        ({"decimal": ";"}, "decimal must be a point or a comma"),
        ({"encodng": "ascii"}, "did you mean 'encoding'?"),
    ],
)
def test_bad_options(refusal, options, message):
    assert message in refusal(CSV, **options)


def test_a_delimiter_by_request(read):
    assert column(read("x  y\n1  a\n2 b\n", delimiter=" ")) == [1, 2]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("wether", "did you mean 'weather'"),
        ("absent.csv", "cannot read absent.csv: No such file"),
        (".", "cannot read .: Is a directory"),
        ("book.xlsx", "save the table as CSV"),
        ([[1, 2]], "`make_table` takes rows"),
    ],
)
def test_bad_sources(saved, source, message):
    saved(b"PK\x03\x04\x14\0", "book.xlsx")
    with pytest.raises(RefimplError, match=message):
        read_table(source)


def test_a_file_wins_over_a_bundled_set(saved):
    assert len(read_table("weather")) == 14
    assert content(read_table(saved(CSV, "weather"))) == CONTENT
