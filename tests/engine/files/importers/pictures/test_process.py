import os
import signal
import time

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


def test_a_process_that_died_between_calls_costs_no_result():
    process = ChildProcess(os.getpid, "it died")
    os.kill(first := process.call(), signal.SIGTERM)
    assert process.call() != first


def test_a_call_that_takes_too_long_is_given_up(monkeypatch):
    monkeypatch.setattr("gazepen.engine.files.importers.pictures.process.TIME_LIMIT_S", 0.2)
    with pytest.raises(InputError, match="given up after"):
        ChildProcess(time.sleep, "it failed").call(600)
