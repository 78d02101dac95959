import json

import pytest

from gazepen.demo.storage.profiles import load_profile, save_profile
from gazepen.engine.errors import InputError
from gazepen.engine.pen.prediction.profile import Example, Profile

TAUGHT = Profile(corrections=(Example(True, -1.5, 2.0, (0.5,) * 9),))
VERSION_1 = '{"gazepen":1,"profile":{"corrections":[[true,-1.5,2.0,[' + "0.5," * 8 + "0.5]]]}}"


def write(home, content):
    (home / "profiles").mkdir()
    (home / "profiles" / "default.json").write_bytes(content)


def test_profiles_are_kept_by_name():
    save_profile("Zoë 2", TAUGHT)
    assert (load_profile("Zoë 2"), load_profile("other")) == (TAUGHT, Profile())


def test_the_first_format_still_loads(home):
    write(home, VERSION_1.encode())
    assert load_profile("default") == TAUGHT


@pytest.mark.parametrize("name", ["", "../up", "a/b", "a\\b", ".hidden", "x" * 65])
def test_a_name_cannot_leave_the_folder(name):
    with pytest.raises(InputError, match="cannot name a profile"):
        save_profile(name, TAUGHT)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged"),
        (b"\xff\xfe{", "damaged"),
        (VERSION_1[:30].encode(), "damaged"),
        (VERSION_1.replace("0.5,", "", 1).encode(), "damaged"),
        (b" " * 2**21, "too large"),
        (b'{"gazepen":4}', "newer"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_named_and_can_be_reset(gazepen, home, content, cause):
    write(home, content)
    code, _, errors = gazepen("profile")
    assert (code, "default.json" in errors, cause in errors) == (1, True, True)
    assert gazepen("profile", "reset")[0] == 0
    assert load_profile("default") == Profile()


def test_the_command_lists_freezes_and_resets(gazepen):
    save_profile("p1", TAUGHT)
    assert (
        gazepen("profile", "freeze", "p1")[1]
        == "p1: calibration strokes 0, corrections 1, frozen\n"
    )
    listed = [json.loads(row) for row in gazepen("profile", "--json")[1].splitlines()]
    assert [(row["name"], row["in_use"], row["frozen"]) for row in listed] == [
        ("default", True, False),
        ("p1", False, True),
    ]
    gazepen("profile", "unfreeze", "p1")
    assert load_profile("p1") == TAUGHT
    gazepen("profile", "reset", "p1")
    assert load_profile("p1") == Profile()


def test_a_misspelt_name_is_not_made(gazepen, home):
    code, _, errors = gazepen("profile", "freeze", "nobody")
    assert (code, "no profile named 'nobody'" in errors) == (1, True)
    assert not (home / "profiles").exists()
