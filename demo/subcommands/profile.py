"""Lists, resets or freezes the personal profiles that calibration and corrections build up."""

import argparse

import msgspec

from ...engine.errors import InputError
from ...engine.pen.prediction.profile import Profile
from ..storage.profiles import load_profile, profile_names, save_profile
from ..storage.settings import Settings


def configure(parser: argparse.ArgumentParser) -> None:
    verbs = ("list", "reset", "freeze", "unfreeze")
    parser.add_argument("verb", nargs="?", choices=verbs, default="list")
    parser.add_argument("name", nargs="?", help="the profile (by default, the one in use)")
    parser.add_argument("--json", action="store_true", help="print one JSON object a profile")


def run(arguments: argparse.Namespace) -> None:
    in_use = Settings.load().profile
    known = sorted({in_use, *profile_names()})
    name = arguments.name or in_use
    if name not in known:
        raise InputError(f"there is no profile named {name!r}; there are: {', '.join(known)}")
    if arguments.verb == "reset":
        save_profile(name, Profile())
    elif arguments.verb != "list":
        frozen = arguments.verb == "freeze"
        save_profile(name, msgspec.structs.replace(load_profile(name), frozen=frozen))

    everything = arguments.verb == "list" and arguments.name is None
    for each in known if everything else [name]:
        print(_describe(each, load_profile(each), each == in_use, arguments.json))


def _describe(name: str, profile: Profile, in_use: bool, as_json: bool) -> str:
    lesson, corrections = profile.lesson_strokes, len(profile.corrections)
    if as_json:
        facts = {"name": name, "in_use": in_use, "frozen": profile.frozen}
        return msgspec.json.encode(facts | {"lesson": lesson, "corrections": corrections}).decode()
    notes = ", in use" * in_use + ", frozen" * profile.frozen
    return f"{name}: calibration strokes {lesson}, corrections {corrections}{notes}"
