import shutil
from pathlib import Path

import pytest

from gazepen.demo import Driver
from gazepen.demo.cli import main
from gazepen.demo.studio.editor import Opening
from gazepen.engine.document.document import Document
from gazepen.engine.workspace.events.catalog_actions import ProductAction
from support.studio import controls, drop, hit, press, save_as
from support.tracking import wait_until


def shortlisted(studio):
    return [product.name for product in studio.editor.workspace.catalog.shortlist]


@pytest.fixture
def shopped(studio, tmp_path):
    """A folder with a catalog and a document, now closed, that has a product on its shortlist."""
    (folder := tmp_path / "shopping").mkdir()
    (folder / "shop.csv").write_text("name,category,price\nAnvil,Tools,9\nSaw,Tools,4\n")
    drop(studio, folder / "shop.csv")
    studio.editor.do(ProductAction("shortlist", "Anvil"))
    save_as(studio, "shopping/a")
    hit(studio, "ctrl+n")
    return folder


def test_a_document_opens_with_its_catalog_and_is_not_changed_by_that(studio, shopped):
    assert "Anvil" not in studio.editor.workspace.catalog.catalog.products
    before = (shopped / "a.gazepen").read_bytes()
    drop(studio, shopped / "a.gazepen")
    assert (shortlisted(studio), (shopped / "a.gazepen").read_bytes()) == (["Anvil"], before)


def test_a_catalog_is_found_when_its_folder_has_moved_whole(studio, shopped):
    drop(studio, shopped.rename(shopped.with_name("moved")) / "a.gazepen")
    assert shortlisted(studio) == ["Anvil"]


def test_a_catalog_that_has_moved_is_asked_for_and_nothing_is_lost(studio, shopped, tmp_path):
    shutil.move(shopped / "shop.csv", tmp_path)
    drop(studio, shopped / "a.gazepen")
    press(studio, "Cancel")
    assert not studio.editor.workspace.catalog.catalog.products
    hit(studio, "ctrl+n")
    drop(studio, shopped / "a.gazepen")
    press(studio, "Find it…", "Up", "shop.csv")
    hit(studio, "ctrl+n")
    drop(studio, shopped / "a.gazepen")
    assert shortlisted(studio) == ["Anvil"]
    press(studio, "Menu", "Sample catalog")
    assert studio.editor.workspace.document.shortlist.names == ("Anvil",)


def test_the_shortlist_is_exported(studio, shopped):
    drop(studio, shopped / "a.gazepen")
    studio.editor.pane.dialogs["export_shortlist"]()
    press(studio, "CSV", "Save")
    wait_until(lambda: studio.editor.stack.draw() and studio.editor.stack.panes == [studio])
    assert "Anvil,Tools,9" in (shopped / "Shortlist.csv").read_text("utf-8")


@pytest.mark.parametrize("place", ["users/alice/shop/a", "users/alice/work/a", "shared/a"])
def test_no_stored_file_names_the_user_and_the_catalog_is_still_found(
    studio, tmp_path, monkeypatch, place
):
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "users" / "alice")
    catalog, path = tmp_path / "users/alice/shop/shop.csv", tmp_path / f"{place}.gazepen"
    for each in (catalog, path):
        each.parent.mkdir(parents=True, exist_ok=True)
    catalog.write_text("name,category,price\nAnvil,Tools,9\n")
    drop(studio, catalog)
    studio.editor.record(recording := tmp_path / "a.jsonl")
    studio.editor.do(ProductAction("shortlist", "Anvil"))
    studio.editor.current.save_as(path)
    studio.editor.open(Opening(Document()))
    for stored in (path, recording):
        assert not any(name.encode() in stored.read_bytes() for name in ("alice", tmp_path.name))
    for each in (path, shutil.copy(path, tmp_path / "moved alone.gazepen")):
        drop(studio, each)
        assert shortlisted(studio) == ["Anvil"]


def products(studio):
    catalog = studio.editor.workspace.catalog.catalog
    return [(product.name, product.price) for product in catalog.products.values()]


def test_columns_and_encoding_are_chosen_in_a_dialog_and_remembered(studio, tmp_path):
    (tmp_path / "shop.csv").write_bytes("Ware;Kosten\nThéière;9\n".encode("mac_roman"))
    drop(studio, tmp_path / "shop.csv")
    press(studio, "Choose price…", "Kosten: 9")
    press(studio, next(name for name in controls(studio) if name.startswith("Encoding")))
    press(studio, "Western European (Mac)", "Choose name…", "Ware: Théière", "Use these columns")
    assert (products(studio), studio.editor.stack.panes) == ([("Théière", "9")], [studio])
    studio.editor.do(ProductAction("shortlist", "Théière"))
    save_as(studio, "a")
    hit(studio, "ctrl+n")

    document = tmp_path / "a.gazepen"
    drop(studio, document)
    assert (products(studio), studio.editor.stack.panes) == ([("Théière", "9")], [studio])
    assert list(Driver.opening(document).workspace.catalog.catalog.products) == ["Théière"]
    assert main(["export", str(document), str(tmp_path / "list.csv"), "--shortlist"]) == 0
    assert "Théière,Other,9" in (tmp_path / "list.csv").read_text("utf-8")
    press(studio, "Menu", "Catalog columns…", "Kosten", "None", "Use these columns")
    assert products(studio) == [("Théière", "")]


def test_a_missed_price_is_asked_for_and_drafts_are_counted(studio, tmp_path):
    (tmp_path / "shop.csv").write_text("name,Cost,status\nSaw,4,active\nAxe,9,draft\n", "ascii")
    drop(studio, tmp_path / "shop.csv")
    assert products(studio) == [("Saw", "")]
    press(studio, "Choose price…", "Cost: 4", "Use these columns")
    assert products(studio) == [("Saw", "4")]
    assert studio.editor.notice[0] == "Products left out as drafts or archived: 1."
