"""Protocols and scripted participants for the study tests."""

from functools import cache

from gazepen.demo.study.protocols import open_protocol


@cache
def shipped(kind):
    return open_protocol(kind)


def edited(folder, kind, *replacements):
    """The path of a copy of a shipped protocol, with each old text replaced by the new."""
    text = shipped(kind).path.read_text(encoding="utf-8")
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new, 1)
    path = folder / f"{kind}.toml"
    path.write_text(text, encoding="utf-8")
    return path
