"""The manual's examples run. Those marked `console` need a person, a device or outside data."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    return re.findall(
        r"^```(python|sh|json|csv|toml)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S
    )


@pytest.mark.parametrize("page", [*filter(examples, PAGES)], ids=lambda page: page.name)
def test_the_examples_run_in_order(page, gazepen, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for language, text in examples(page):
        commands = []
        if language == "python":
            exec(compile(text, page.name, "exec"), {})
        elif language == "json":
            Path("example.jsonl").write_text(text, "utf-8")
            commands = ["gazepen replay example.jsonl"]
        elif language == "toml":
            Path(text.split()[1]).write_text(text, "utf-8")  # It starts with "# NAME.toml".
        elif language == "csv":
            Path("gaze.csv" if text.startswith("t,") else "shop.csv").write_text(text, "utf-8")
        else:
            commands = text.replace("\\\n", " ").splitlines()
        for command in commands:
            program, *words = shlex.split(command, comments=True)
            code, _, errors = gazepen(*words)
            assert (program, code) == ("gazepen", 0), errors


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
