import pytest


@pytest.fixture
def exported(gazepen, tmp_path):
    """Saves a driver's document and exports it through the command line."""

    def export(driver, suffix, *options):
        source, out = tmp_path / "a.gazepen", tmp_path / f"a{suffix}"
        source.unlink(missing_ok=True)
        driver.save(source)
        assert gazepen("export", source, out, *options) == (0, "", "")
        return out

    return export
