import pytest

from support.sittings import study  # noqa: F401
from support.tablet_window import listening
from support.tobii import tobii  # noqa: F401
from support.tracking import connect, monitors, sitting  # noqa: F401
from support.words import drawn_words  # noqa: F401


@pytest.fixture
def app():
    with listening() as listener:
        yield listener
