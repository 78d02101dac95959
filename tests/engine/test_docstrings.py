"""Every name that the manual shows explains itself, and its arguments, to `help`."""

import inspect
import re

import pytest

from gazepen import engine
from gazepen.engine import study
from gazepen.engine.screen import Screen
from gazepen.engine.simulation.people import Person
from gazepen.engine.simulation.tasks import perform
from gazepen.engine.simulation.tracker import Tracker
from gazepen.engine.study.dataset import TrialResult

PUBLIC = [getattr(package, name) for package in (engine, study) for name in package.__all__]
PUBLIC += [Screen, Person, Tracker, perform, TrialResult]
RESULTS = (engine.Intent, engine.Reading, study.Study, TrialResult)
"""Classes that users are given, and do not construct."""


def with_members(thing):
    yield thing
    for name, member in vars(thing).items() if inspect.isclass(thing) else ():
        function = getattr(member, "fget", getattr(member, "__func__", member))
        if not name.startswith("_") and inspect.isfunction(function):
            yield function


@pytest.mark.parametrize("public", PUBLIC, ids=lambda public: public.__name__)
def test_a_public_name_has_a_docstring_that_names_its_arguments(public):
    for each in with_members(public):
        text, name = each.__doc__ or "", each.__qualname__
        # A dataclass without a docstring is given its signature as one.
        assert text.partition("\n")[0].endswith("."), f"{name} needs a sentence on its first line"
        arguments = set() if each in RESULTS else set(inspect.signature(each).parameters)
        assert arguments - {"self", "cls"} <= set(re.findall(r"`(\w+)`", text)), name
