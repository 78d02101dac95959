import copykitten
import pygame
import pytest

from support.studio import open_studio


@pytest.fixture
def studio(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with open_studio() as opened:
        yield opened


@pytest.fixture(autouse=True)
def system_bin(tmp_path_factory, monkeypatch):
    """A folder in place of the real one."""
    folder = tmp_path_factory.mktemp("bin")
    monkeypatch.setattr("send2trash.send2trash", lambda path: path.rename(folder / path.name))
    monkeypatch.setattr(
        "gazepen.demo.storage.system_bin.windows_bin", lambda _: sorted(folder.iterdir())
    )
    return folder


@pytest.fixture(autouse=True)
def system_clipboard(monkeypatch):
    """In place of the real one. Like that, it holds one format at a time."""
    held = {}

    def take(form):
        if form not in held:
            raise copykitten.CopykittenError
        return held[form]

    def copy_image(*image):
        held.clear()
        held["image"] = image

    monkeypatch.setattr(pygame.scrap, "get_text", lambda: held.get("text", ""))
    monkeypatch.setattr(copykitten, "clear", held.clear)
    monkeypatch.setattr(copykitten, "copy_image", copy_image)
    monkeypatch.setattr(copykitten, "paste_image", lambda: take("image"))
    monkeypatch.setattr(copykitten, "paste_paths", lambda: take("paths"))
    return held
