import pytest

from gazepen.engine.study.questionnaires import score


@pytest.mark.parametrize(
    ("questionnaire", "answers", "expected"),
    [
        ("sus", [5, 1] * 5, 100),
        ("sus", [1, 5] * 5, 0),
        ("sus", [5] * 10, 50),
        ("sus", [4, 2, 5, 1, 3, 2, 4, 3, 4, 1], 77.5),
        ("tlx", [10, 20, 30, 40, 50, 90], 40),
    ],
)
def test_scores(questionnaire, answers, expected):
    assert score(questionnaire, answers) == expected
