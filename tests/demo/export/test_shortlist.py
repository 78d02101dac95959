import csv
from contextlib import closing

import numpy as np
import pypdfium2
import pytest

from gazepen.demo import Driver
from gazepen.engine.catalog.products import Product
from gazepen.engine.errors import InputError
from support.canvas import loops


@pytest.fixture
def driver():
    driver = Driver(page="catalog", shortlist=["Radio", "Of another catalog", "Robot"])
    driver.do("use", colour="#ff00ff").stroke(*loops(*driver.rect("Radio").centre), force="ink")
    return driver.do("annotate", product="Robot", text='=For "Ada", maybe')


def read_pdf(path):
    """Its text, and whether it has any magenta ink."""
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        text = " ".join(page.get_textpage().get_text_bounded() for page in pdf)
        pixels = np.concatenate([page.render().to_numpy()[..., :3] for page in pdf])
        return text, bool((pixels == (255, 0, 255)).all(axis=2).any())


def test_the_table_has_each_product_with_its_note_as_text(driver, tmp_path, gazepen):
    document, table = tmp_path / "gifts.gazepen", tmp_path / "gifts.csv"
    driver.save(document)
    for _ in "written", "replaced":
        assert gazepen("export", document, table, "--shortlist")[0] == 0
    radio, robot = csv.DictReader(table.read_text("utf-8-sig").splitlines())
    assert (radio["name"], radio["price"], radio["handwritten_strokes"]) == ("Radio", "$89", "1")
    assert (robot["note"], robot["Power"]) == ('\'=For "Ada", maybe', "Clockwork")


def test_the_pdf_has_the_details_and_both_kinds_of_note(driver, tmp_path):
    driver.export_shortlist(tmp_path / "gifts.pdf")
    text, inked = read_pdf(tmp_path / "gifts.pdf")
    assert inked
    assert all(words in text for words in ("Material: Wood", "$26", 'For "Ada"'))


def test_long_details_run_on_over_pages_and_a_lost_picture_is_no_failure(tmp_path):
    attributes = tuple((f"Trait {n}", "value") for n in range(120))
    product = Product("Mug", "Cups", image=str(tmp_path / "gone.png"), attributes=attributes)
    Driver(catalog=[product], shortlist=["Mug"]).export_shortlist(tmp_path / "mug.pdf")
    text, _ = read_pdf(tmp_path / "mug.pdf")
    assert all(f"Trait {n}:" in text for n in range(120))


def test_it_never_replaces_a_catalog_or_writes_an_empty_list(driver, tmp_path):
    catalog = tmp_path / "shop.csv"
    catalog.write_text("name,category,price,caption\nMug,Cups,$3,Blue\n", encoding="utf-8")
    with pytest.raises(InputError, match="would replace"):
        driver.export_shortlist(catalog)
    with pytest.raises(InputError, match="no product"):
        Driver().export_shortlist(tmp_path / "empty.pdf")
    assert [path.name for path in tmp_path.iterdir()] == ["shop.csv"]
