import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.engine.catalog.products import Product
from gazepen.engine.errors import InputError
from gazepen.engine.importers import catalog as reader

CLEAN = 'name,category,price,Colour\nLamp,Home,€12,red\n"Café, large",Home,,\n'
PRODUCTS = [
    Product("Lamp", "Home", "€12", attributes=(("Colour", "red"),)),
    Product("Café, large", "Home"),
]
FIXED = "name;category;x;y;width;height\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def from_text(text, encoding="utf-8"):
        path = tmp_path_factory.mktemp("catalog") / "shop.csv"
        path.write_bytes(text.encode(encoding))
        return list(reader.read_catalog(path).products.values())

    return from_text


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("é", "e\u0301"),
        CLEAN.replace("name,category", " NAME , Category"),
        CLEAN.replace("\n", ",\n,,,,\n  \n"),
        "Name and category of our products,,,\n\n" + CLEAN,
        '"Best" buys\n' + CLEAN,
        CLEAN.replace("Colour", '"Colour\n"'),
        "sep=;\nname;category;price;Colour\nLamp;Home;€12;red\nCafé, large;Home\n",
        "category\tname\tColour\tprice\nHome\tLamp\tred\t€12\nhome.\tCafé, large\t\t",
    ],
)
def test_a_catalog_reads_the_same_however_it_was_saved(read, text):
    assert read(text) == PRODUCTS


@given(st.text('ab"é,;|\t\n ', min_size=1).filter(str.strip), st.sampled_from(",;\t|"))
def test_any_name_survives_any_separator(read, name, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([["name", "category"], [name, "c"]])
    assert read(text.getvalue()) == [Product(" ".join(name.split()), "c")]


def test_a_fixed_layout_may_have_decimal_commas(read):
    (product,) = read(FIXED + "a;c;10,5;77,312;200;100\n")
    assert (product.rect, product.attributes) == ((10.5, 77.312, 200, 100), ())


def test_a_size_without_a_place_is_an_attribute(read):
    (product,) = read("name,category,Width,Height\nDesk,Home,120 cm,74 cm\n")
    assert product.attributes == (("Width", "120 cm"), ("Height", "74 cm"))


def test_pictures_lie_beside_the_file_and_a_missing_one_is_a_warning(tmp_path, caplog):
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "a.png").touch()
    path = tmp_path / "shop.csv"
    path.write_text(f"name,category,image\na,c,art\\a.png\nb,c,b.png\nc,c,\nd,c,{'d' * 999}\n")
    images = [product.image for product in reader.read_catalog(path).products.values()]
    assert images == [str(tmp_path / "art" / "a.png"), None, None, None]
    assert caplog.messages[0] == f"{path}, line 3: the picture 'b.png' is missing"
    assert len(caplog.messages) == 2


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", None, "empty"),
        ("name,category\n", 1, "no products"),
        ("A title\nthing,category\na,c\n", 2, "'thing', 'category', but .* 'name'"),
        ("name,category,Name\na,c,b\n", 1, "columns 1 and 3"),
        ("name,category\n,c\n", 2, "no name"),
        ("name,category\nTea, green,Drinks\n", 2, "more cells than headings"),
        ('name,category\n"a,c\nb,c\n', 2, "quote"),
        (FIXED + "a;c;1;2;3;4\nb;c;1;2;;4\n", 3, "width is missing"),
        (FIXED + "a;c;1;2;0;4\n", 2, "width must lie between"),
        (FIXED + "a;c;left;2;3;4\n", 2, "x is 'left', which is not a number"),
        (FIXED + "a;c;1,024;2;3;4\n", 2, "decimals or thousands"),
        pytest.param("name,category\na," + "c" * 2**20, 2, "shorter than", id="long line"),
    ],
)
def test_a_fault_is_named_with_its_line(read, text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(text)
    assert (caught.value.path.name, caught.value.line) == ("shop.csv", line)


@pytest.mark.parametrize(
    "limit", ["MAX_PRODUCTS", "MAX_CATALOG_BYTES", "MAX_ROWS", "MAX_ATTRIBUTES"]
)
def test_limits_are_enforced(read, monkeypatch, limit):
    monkeypatch.setattr(reader, limit, 0)
    with pytest.raises(InputError, match="a catalog may"):
        read(CLEAN)
