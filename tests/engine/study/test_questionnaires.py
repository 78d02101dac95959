import pytest

from gazepen.engine.study import load_study
from gazepen.engine.study.questionnaires import Questionnaire, ScaleQuestion
from support.studies import Scripted, shipped, written

MIXED = """
[questionnaires.you]
questions = [
    { kind = "scale", text = "How often do you sketch?", name = "often", range = [0, 4] },
    { kind = "choice", text = "Which hand?", choices = ["Left", "Right"] },
    { kind = "text", text = "Anything else?" },
]
[[blocks]]
questionnaires = ["you"]
"""


@pytest.mark.parametrize(
    ("name", "answers", "score"),
    [
        ("sus", [5, 1] * 5, 100),
        ("sus", [1, 5] * 5, 0),
        ("sus", [5, 4, 2, 1, 2, 3, 2, 4, 5, 2], 55),
        ("tlx", [0, 10, 20, 30, 40, 50], 25),
    ],
)
def test_the_standard_questionnaires_are_scored_as_published(name, answers, score):
    assert shipped("compare").protocol.questionnaires[name].scored(answers) == score


@pytest.mark.parametrize(("rule", "score"), [("sum", 9), ("mean", 4.5), (None, None)])
def test_a_reversed_scale_counts_from_its_other_end(rule, score):
    questions = ScaleQuestion(text="a"), ScaleQuestion(text="b", reverse=True)
    assert Questionnaire(questions=questions, score=rule).scored([3, 2]) == score


def test_scales_choices_and_text_are_checked_and_kept(tmp_path):
    with Scripted(tmp_path, written(tmp_path, 'kind = "choice"', rest=MIXED)) as person:
        person.read()
        for wrong in ([5, "Left", None], [0, "Both", None], [None, "Left", None], [0, "Left", 3]):
            with pytest.raises(ValueError, match="not answers"):
                person.runner.submit(wrong)
        person.runner.submit([0, "Left", "Hayır"])
    study = load_study(tmp_path)
    assert [(each.name, each.value) for each in study.ratings] == [("you.often", 0)]
    replies = [(each.name, each.text, each.free) for each in study.replies]
    assert replies == [("you.2", "Left", False), ("you.3", "Hayır", True)]
    assert study.variables["you.often"][:2] == ("How often do you sketch?", (0, 4))
