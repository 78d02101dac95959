import pytest

from gazepen.demo.study.protocols import open_protocol
from gazepen.engine.errors import InputError
from gazepen.engine.study.toml_file import MAX_BYTES
from gazepen.engine.study.words import StudyWords
from support.studies import Scripted, edited, shipped, written

CHOICE = 'kind = "choice"'


def read(path):
    return open_protocol(str(path))


def test_pen_tasks_has_the_papers_settings():
    protocol = shipped("pen-tasks").protocol
    assert protocol.paths_mm == {"large": 210, "medium": 105, "small": 52.5}
    assert (protocol.repeats, len(protocol.trials), protocol.least_valid_gaze) == (10, 5, 0.8)


@pytest.mark.parametrize(
    ("kind", "old", "new", "cause"),
    [
        ("pen-tasks", "repeats = 10", "repeats = 0", "repeats: expected a whole number >= 1"),
        ("pen-tasks", "repeats = 10", "repeats = ten", "not valid TOML"),
        ("pen-tasks", "repeats = 10", "repeets = 10", "no such setting; did you mean 'repeats'"),
        ("pen-tasks", '"given"', "“given”", "it has a left double quotation mark"),
        ("pen-tasks", "version = 2", "version = 4", "newer gazepen"),
        ("pen-tasks", '"given"', '"auto"', "mode: 'auto' is not one of barrel, button, given"),
        ("pen-tasks", '"scroll" }', '"pull" }', "trials.scroll.goal.task: 'pull' is not one of"),
        ("pen-tasks", '"scroll" }', '"erase" }', "no pen task called 'erase'"),
        ("pen-tasks", '["large", ', '["huge", ', "no path called 'huge'"),
        ("pen-tasks", "small = 52.5", "small = 5.25", "paths_mm.small: expected a number >= 10"),
        ("pen-tasks", "small = 52.5", "small = nan", "paths_mm.small: expected a number"),
        ("pen-tasks", "small = 52.5", '"a/b" = 52.5', "a name is up to 32 letters"),
        ("pen-tasks", 'missed = "', 'missed = { text = "a", audio = "no.wav" } # ', "no file"),
        ("catalog", "still = true", 'file = "no.csv"', "scenes.shop.file: there is no file"),
        ("catalog", "products = [", 'products = ["Yacht",', "no product called 'Yacht'"),
        ("catalog", '"choice" }', '"choice", answer = "Mugg" }', "did you mean 'Mug'"),
        ("catalog", '"choice" }', '"choise" }', "'choise' is not one of place, size, scroll"),
        ("catalog", '"choice" }', '"line", from_mm = [0, 0], to_mm = [9, 9] }', "on the canvas"),
        ("catalog", "seconds = 60, ", "may_finish = true, ", "the setting 'seconds' is missing"),
        ("catalog", "still = true", r'file = "C:\Users\shop.csv"', "write / in place of"),
        ("sketching", "may_finish = true }", 'state = "input" }', "only a catalog with still"),
        ("compare", "overlay = true", 'overlay = "ghost"', "one of true, false, outline"),
        ("compare", '["sus", "tlx"]\n\n#', '["sus", "TLX"]\n\n#', "did you mean 'tlx'"),
        ("compare", "overlay = true", "eagerness = 2", "conditions.overlay.eagerness: expected"),
        ("compare", "overlay = true", 'model = "compare.toml"', "not a gazepen model"),
        ("adaptation", 'after_each = ["choice"]', 'after_each = ["x"]', "no questionnaire called"),
        ("adaptation", '"control", text', '"control", range = [7, 1], text', "a scale rises"),
        ("adaptation", '"control", text', '"control", lo = "a", text', "did you mean 'low'"),
        ("adaptation", 'when = "after"', 'split = true\nwhen = "after"', "divide evenly"),
        ("sketching", "repeats = 3", 'design = "between"', "two conditions or more"),
        ("sketching", '"camera", at_mm = [30', '"camra", at_mm = [30', "did you mean 'camera'"),
        ("sketching", "[30, 25] }", "[-5, 36] }", "within 5 mm of how the scene starts"),
        ("sketching", "width_mm = 65", "width_mm = 4", "shorter than 8 mm"),
        ("sketching", '"jobs", position', '"teapot", position', "cannot scroll"),
        ("sketching", 'file = "harbour"', 'file = "sketching.toml"', "objects.harbour.file: "),
        ("sketching", 'file = "harbour", ', 'text = "?", ', "a picture needs a file"),
        ("sketching", '"picture", file = "harbour"', '"photo"', "no kind called 'photo'"),
        ("sketching", "[messages]", 'words.agre = "a"\n[messages]', "did you mean 'agree'"),
        ("sketching", "[messages]", 'words.answered = "{n}"\n[messages]', "are {count}, {number}"),
        ("sketching", "[messages]", 'words.answered = "{numbe!r}"\n[messages]', "are {count}, "),
        ("sketching", "[messages]", 'words.answered = "{numbe:r}"\n[messages]', "are {count}, "),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, kind, old, new, cause):
    path = edited(tmp_path, kind, (old, new))
    text = path.read_text(encoding="utf-8")
    with pytest.raises(InputError) as caught:
        read(path)
    assert cause in caught.value.cause
    assert (caught.value.path, caught.value.line) == (
        path,
        text.count("\n", 0, text.index(new)) + 1,
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "'purpose' is missing"),
        ('kind = "compare"'.encode("utf-16"), "not UTF-8"),
        (b"a = " + b"[" * 5000, "nested too deeply"),
        (b" " * (MAX_BYTES + 1), "at most 1 MB"),
    ],
    ids=["empty", "utf-16", "deep", "large"],
)
def test_other_files_are_refused(tmp_path, data, cause):
    (tmp_path / "p.toml").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        read(tmp_path / "p.toml")


def test_a_protocol_too_long_to_sit_is_refused(tmp_path):
    rest = '[[blocks]]\ntrials = ["task"]\n' * 1000
    with pytest.raises(InputError, match="at most 100,000 steps"):
        read(written(tmp_path, CHOICE, "repeats = 100\nconditions = { a = {}, b = {} }", rest=rest))


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    original = shipped("sketching")
    text = original.path.read_text(encoding="utf-8")
    (tmp_path / "p.toml").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert read(tmp_path / "p.toml").protocol == original.protocol


def test_capitals_and_quoted_numbers_read_the_same(tmp_path):
    changes = (
        ("repeats = 3", 'Repeats = "3"'),
        ('kind = "size"', 'Kind = "SIZE"'),
        ('"given"', '"Given"'),
    )
    assert read(edited(tmp_path, "sketching", *changes)).protocol == shipped("sketching").protocol


def test_a_catalog_is_found_beside_the_protocol_and_loses_its_fixed_layout(tmp_path):
    rows = [
        f"{name},Shop,0,0,50,50" for name in shipped("catalog").protocol.scenes["shop"].products
    ]
    (tmp_path / "shop.csv").write_text("\n".join(["name,category,x,y,width,height", *rows]))
    path = edited(tmp_path, "catalog", ("still = true", 'still = true\nfile = "shop.csv"'))
    with Scripted(tmp_path, path) as person:
        person.read()
        products = person.showing.workspace.header.catalog
    assert {(product.category, product.rect) for product in products} == {("Shop", None)}


def test_a_trial_or_questionnaire_that_no_block_has_is_pointed_out(tmp_path, caplog):
    rest = '[[blocks]]\nquestionnaires = ["sus"]'
    read(written(tmp_path, CHOICE, 'include = ["sus", "tlx"]', rest=rest))
    assert [message.split(": ")[-2] for message in caplog.messages] == [
        "trials.task",
        "questionnaires.tlx",
    ]


def test_the_saved_words_translate_the_messages_that_a_protocol_leaves_out(tmp_path, gazepen):
    gazepen("study", "words", "--save-as", words := tmp_path / "words.toml")
    text = words.read_text("utf-8").replace("Welcome.", "Hallo.").replace("Thank you", "Danke")
    words.write_text(text, "utf-8")
    path = written(tmp_path, CHOICE, 'include = ["words.toml"]\nmessages.goodbye = "Ciao"')
    messages = read(path).protocol.messages
    assert (messages.welcome[:6], messages.goodbye) == ("Hallo.", "Ciao")


def test_saved_words_and_questionnaires_can_be_edited_and_included(tmp_path, gazepen):
    for name in ("words", "sus"):
        assert gazepen("study", name, "--save-as", tmp_path / f"{name}.toml")[0] == 0
    path = written(
        tmp_path, CHOICE, 'include = ["words.toml", "sus.toml"]\nwords.chips.drag = "Çek"'
    )
    assert read(path).words == StudyWords(chips=type(StudyWords().chips)(drag="Çek"))
    sus = tmp_path / "sus.toml"
    sus.write_text(sus.read_text("utf-8").replace("reverse = true", "reverse = 7", 1), "utf-8")
    with pytest.raises(InputError, match=r"sus\.toml, line 21: .*expected true or false"):
        read(path)
