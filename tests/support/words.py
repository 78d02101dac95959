"""A translation that has no Latin letters, and a way to catch any that are still drawn."""

import re

import pytest

from gazepen.demo.ui.widgets import Ui
from gazepen.engine.eyes.setup_words import SetupWords

TRANSLATED = SetupWords(**{name: f"ж{n}" for n, name in enumerate(SetupWords.__struct_fields__)})


@pytest.fixture
def drawn_words(monkeypatch):
    """Every line of text that is drawn from now on."""
    lines, label = [], Ui.label

    def keep(ui, line, *others, **named):
        lines.append(line)
        label(ui, line, *others, **named)

    monkeypatch.setattr(Ui, "label", keep)
    return lines


def english_among(lines):
    return [line for line in lines if re.search("[A-Za-z]", line)]
