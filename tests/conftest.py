import os

import pytest
from hypothesis import settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keeps every test away from the real settings, profiles and drafts."""
    path = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("GAZEPEN_HOME", str(path))
    return path


@pytest.fixture
def gazepen(capsys):
    """Runs a command in this process, giving its exit code, output and errors."""
    from gazepen.demo.cli import main

    def run(*words):
        code = main([str(word) for word in words])
        return code, *capsys.readouterr()

    return run
