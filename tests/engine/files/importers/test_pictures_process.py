import os

import pytest

from gazepen.engine.errors import InputError
from gazepen.engine.files.importers.pictures import raster
from gazepen.engine.files.importers.pictures.process import ChildProcess
from support.media import photograph


def test_results_and_messages_come_back():
    process = ChildProcess(raster.size_of, "it died")
    with pytest.raises(InputError, match="not a picture"):
        process.call(b"?")
    assert process.call(photograph()) == [80, 40]


def test_a_process_that_dies_gives_a_message_and_is_started_again():
    process = ChildProcess(os._exit, "it died")
    for _ in range(2):
        with pytest.raises(InputError, match="it died"):
            process.call(1)
