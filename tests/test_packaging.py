import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_a_wheel_would_hold_every_package():
    listed = re.findall(
        r'^    "gazepen\.([\w.]+)",$', (ROOT / "pyproject.toml").read_text("utf-8"), re.M
    )
    found = [
        ".".join(path.parent.relative_to(ROOT).parts)
        for top in ("content", "demo", "engine")
        for path in (ROOT / top).rglob("__init__.py")
    ]
    assert sorted(listed) == sorted(found)
