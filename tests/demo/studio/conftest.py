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
    return folder
