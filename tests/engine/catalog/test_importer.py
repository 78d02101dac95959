import csv
import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.engine.catalog import importer as reader
from gazepen.engine.catalog.columns import Columns, ImportOptions
from gazepen.engine.catalog.products import Product
from gazepen.engine.errors import InputError
from support.workbooks import write_workbook

CLEAN = 'name,category,price,Colour\nLamp,Home,€12,red\n"Café, large",Home,,\n'
PRODUCTS = [
    Product("Lamp", "Home", "€12", attributes=(("Colour", "red"),)),
    Product("Café, large", "Home"),
]
FIXED = "name;category;x;y;width;height\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def from_text(text, encoding="utf-8", columns=None, taken_as=None):
        path = tmp_path_factory.mktemp("catalog") / "shop.csv"
        path.write_bytes(text.encode(encoding))
        options = ImportOptions(Columns.parse(columns) if columns else Columns(), taken_as)
        return list(reader.read_catalog(path, options).products.values())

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
        CLEAN.replace("name,category,price", "Product name,Categories,Price (EUR)"),
        CLEAN.replace("name,category,price", "item_name,item_category,Item price incl. VAT"),
        CLEAN.replace("price", "Price（EUR）"),
        "Title,Spring\nProduct\n" + CLEAN.replace("name", "Title"),
        CLEAN.replace("Colour\n", "Colour\n,,EUR,\n---,---,---\n") + "Total,,12,\n",
        CLEAN.replace("red\n", "red\nname,category,price,Colour\n"),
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


@pytest.mark.parametrize(
    ("encoding", "separator", "row"),
    [
        ("cp1252", ";", ("Théière en céramique émaillée", "Cuisine", "32,50 €")),
        ("cp1250", ";", ("Żółta łyżka", "Kuchnia", "3 zł")),
        ("cp1250", ";", ("Dřevěná lžíce", "Kuchyně", "30 Kč")),
        ("cp1257", ";", ("Šaukštas virtuvėje", "Namai", "3")),
        ("cp874", ",", ("กาน้ำชา", "ครัว", "300")),
        ("cp1251", ";", ("Чайник", "Посуда", "300")),
        ("cp932", ",", ("急須", "台所", "300")),
        ("utf-16", "\t", ("Łyżka", "茶", "3 zł")),
    ],
)
def test_text_is_read_in_the_encodings_that_excel_saves(read, caplog, encoding, separator, row):
    lines = map(separator.join, [("name", "category", "price"), row])
    assert read("\r\n".join(lines), encoding) == [Product(*row)]
    assert (f"was read as {encoding}" in caplog.text) == (encoding != "utf-16")


def test_the_user_can_overrule_the_encoding(read, caplog):
    assert read("name,price\nMug,£3", "cp1252", taken_as="Windows-1252")[0].price == "£3"
    assert read("name\nThéière", "mac_roman", taken_as="macintosh")[0].name == "Théière"
    assert not caplog.text
    with pytest.raises(InputError, match="'zip' is not an encoding"):
        read(CLEAN, taken_as="zip")


FOREIGN = "Ware,Kosten,Foto 1,Text,price note\nKanne,9,a.png,<p>Aus <b>Ton</b></p>,\n"


def test_unknown_price_and_picture_columns_are_reported(read, caplog):
    (product,) = read(FOREIGN, columns="name=Ware")
    assert product.attributes == (("Kosten", "9"), ("Foto 1", "a.png"), ("Text", "Aus Ton"))
    assert "no price or picture column was recognised" in caplog.text


@pytest.mark.parametrize(
    ("text", "columns"),
    [(CLEAN, None), ("name,Colour\na,red", None), (FOREIGN, "name=Ware,price=,image=")],
)
def test_nothing_is_reported_where_nothing_was_missed(read, caplog, text, columns):
    assert read(text, columns=columns)
    assert not caplog.text


def test_the_user_can_name_the_columns(read, caplog):
    named = read(FOREIGN, columns="name=ware, Price = Kosten,picture=foto_1,caption=Text")
    assert named == [Product("Kanne", "Other", "9", "Aus Ton")]
    assert caplog.messages[0].endswith("the picture 'a.png' is missing")
    (product,) = read('name,price,"Cost, net"\nMug,9,7\n', columns="price=Cost, net")
    assert (product.price, product.attributes) == ("7", (("Price", "9"),))
    shop = "Handle,Title,Variant Price,Cost\nmug,Mug,9,7\nmug,,8,6\n"
    assert read(shop, columns="price=Cost") == [Product("Mug", "Other", "7")]
    with pytest.raises(InputError, match=r"'Kosten', .* needs 'Ware' and 'Preis'"):
        read(FOREIGN, columns="name=Ware,price=Preis")


@pytest.mark.parametrize("text", ["Ware", "cost=Kosten", "name=Ware,cost=Kosten"])
def test_a_column_for_no_known_field_is_refused(text):
    with pytest.raises(ValueError, match="is not one of name, category"):
        Columns.parse(text)


def test_a_table_with_no_known_heading_can_be_previewed(tmp_path):
    path = tmp_path / "shop.csv"
    path.write_text("Liste\n\nWare;Kosten\nKanne, rot, rund, klein;9\n", encoding="ascii")
    preview = reader.preview_catalog(path, ImportOptions(Columns(price="Kosten")))
    assert preview.rows == [{"Ware": "Kanne, rot, rund, klein", "Kosten": "9"}]
    assert preview.fields == {"price": "Kosten"}


def test_an_empty_column_gives_way_to_one_that_is_filled(read):
    (product,) = read("name,description,short_description\nMug,<p>Glazed</p>,\n")
    assert product == Product("Mug", "Other", caption="Glazed")


@pytest.mark.parametrize(
    "text",
    [
        "name,Status\nMug,active\nPot,Draft\n,ARCHIVED\n",
        "Nombre,Publicado\nMug,1\nPot,-1\nJug,'-1\n",
        "name,Archived\nMug,FALSE\nPot,TRUE\nJug,1\n",
        "Handle,Title,Status\na,Mug,active\nb,Pot,draft\nb,,\nc,Jug,archived\n",
    ],
)
def test_drafts_and_archived_products_are_left_out_and_counted(read, caplog, text):
    assert [product.name for product in read(text)] == ["Mug"]
    assert caplog.messages[-1].endswith("left out as drafts or archived: 2")


def test_a_spreadsheets_error_is_no_price(read):
    products = read("name;price\na;#DIV/0!\nb;#¡VALOR!\nc;Err:502\nd;1,232E+03\n")
    assert [product.price for product in products] == ["", "", "", "1232"]


def test_a_workbook_is_read_and_its_faults_name_their_rows(tmp_path):
    rows = [
        ["Spring"],
        [],
        ["Name", "Price", "Note"],
        ["Lamp", 12, 'two\n"lines"'],
        ["Mug", 0.1 * 3],
    ]
    path = write_workbook(tmp_path / "shop.xlsx", [], rows)
    assert list(reader.read_catalog(path).products.values()) == [
        Product("Lamp", "Other", "12", attributes=(("Note", 'two "lines"'),)),
        Product("Mug", "Other", "0.3"),
    ]
    with pytest.raises(InputError, match="line 6: this row has no name"):
        reader.read_catalog(write_workbook(path, [*rows, ["", 5]]))


def test_a_merged_category_counts_for_each_of_its_rows(tmp_path):
    rows = [["Category", "Name"], ["Tea", "Assam"], ["", "Sencha"], ["", "Mug"]]
    catalog = reader.read_catalog(write_workbook(tmp_path / "shop.xlsx", rows, merged="A2:A3"))
    assert [each.category for each in catalog.products.values()] == ["Tea", "Tea", "Other"]


def test_a_gzip_file_is_refused_once_it_unpacks_past_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "MAX_CATALOG_BYTES", 20_000)
    (path := tmp_path / "shop.csv.gz").write_bytes(gzip.compress(b"name\n" + b"\n" * 100_000))
    with pytest.raises(InputError, match="unpacks to over"):
        reader.read_catalog(path)


def test_a_damaged_or_vast_workbook_gets_a_message(tmp_path):
    path = write_workbook(tmp_path / "shop.xlsx", [["name"], ["a"]], last_cell="XFD1048576")
    with pytest.raises(InputError, match="a sheet may span"):
        reader.read_catalog(path)
    path.write_bytes(path.read_bytes()[:300])
    with pytest.raises(InputError, match="damaged"):
        reader.read_catalog(path)


def test_names_are_made_distinct_and_a_category_may_be_left_out(read):
    products = read("name,category\nHat,Men\nHat,Women\nMug,\nMug,\nMug (2),\n")
    assert [each.name for each in products] == [
        *("Hat (Men)", "Hat (Women)"),
        *("Mug", "Mug (2)", "Mug (2) (2)"),
    ]
    assert products[2].category == read("Item\nTea, green\n")[0].category == "Other"


def test_the_best_heading_is_the_field_and_the_others_are_attributes(read):
    text = "Item,Name,Price (USD),Price (€),Description\n7,Mug,19,18,<p>A &amp; B</p>1 < 2\n"
    others = ("Item", "7"), ("Price (€)", "18")
    assert read(text) == [Product("Mug", "Other", "19", "A & B 1 < 2", attributes=others)]
    assert read("name,Price (old),price\nMug,20,19\n")[0].price == "19"


def test_a_file_that_is_no_text_is_named_as_such(read):
    with pytest.raises(InputError, match="neither a table"):
        read("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff", "latin-1")


@pytest.mark.parametrize(
    "header",
    [
        "Handle,Title,Body (HTML),Product Category,Type,Option1 Name,Option1 Value,Variant Price",
        "URL handle,Title,Description,Product category,Type,Option1 name,Option1 value,Price",
    ],
)
def test_a_shopify_export_has_one_product_for_each_handle(read, header):
    text = (
        f"{header},Status,Glaze (product.metafields.custom.glaze)\n"
        'mug,Mug,"<style>p{}</style><p>Stone<b>ware</b></p>\n<li>Blue",A > B,Mugs,Size,L,11.00\n'
        "mug,,,,,,S,9.00\nmug\n"
        "pot,Pot,,Home > Pots,,Title,Default Title,20.00,active,Matt\n"
    )
    assert read(text) == [
        Product("Mug", "Mugs", "9.00", "Stoneware Blue", attributes=(("Size", "L, S"),)),
        Product("Pot", "Pots", "20.00", attributes=(("Glaze", "Matt"),)),
    ]


def test_a_woocommerce_variation_gives_its_parent_a_price(read):
    text = (
        "ID,Type,SKU,Name,Short description,Sale price,Regular price,Categories,Parent,"
        "Attribute 1 name,Attribute 1 value(s),Weight (kg),Tax status\n"
        '1,variable,scarf,Scarf,Warm\\n<i>wool</i>,,,"Men, Men > Winter",,Colour,"Red, Blue"\n'
        '2,"simple, virtual",,Hat &amp; pin,,6,8,Women > Winter,,,,0.2,taxable\n'
        '3,variable,,Mitt,,,,"Hands\\, feet"\n'
        "4,variation,,Scarf - Red,,,12,,scarf\n5,variation,,Scarf - Blue,,9.5,12,,id:1\n"
        "6,variation,,Mitt - S,,,4\n"
    )
    assert read(text) == [
        Product("Scarf", "Men > Winter", "9.5", "Warm wool", attributes=(("Colour", "Red, Blue"),)),
        Product("Hat & pin", "Women > Winter", "6", attributes=(("Weight (kg)", "0.2"),)),
        Product("Mitt", "Hands, feet", "4"),
    ]


def test_an_address_is_not_fetched_but_a_file_of_its_name_is_taken(tmp_path, caplog):
    (tmp_path / "a b.png").touch()
    path = tmp_path / "shop.csv"
    addresses = "a,https://shop.invalid/x/a%20b.png?v=1\nb,https://shop.invalid/b.png\n"
    path.write_text(f"name,image\n{addresses}c,//shop.invalid/c.png\n", encoding="ascii")
    images = [product.image for product in reader.read_catalog(path).products.values()]
    assert images == [str(tmp_path / "a b.png"), None, None]
    assert ["given as addresses: 2" in each for each in caplog.messages] == [True]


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
        ("name,status\nMug,Draft\n", None, "every product is marked as a draft"),
        ('<?xml version="1.0"?>\n<rss>\n<item>\n<title>Mug</title>\n', None, "XML .* not read"),
        ('[\n{"name": "Mug"}]', None, "JSON, which is not read"),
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
