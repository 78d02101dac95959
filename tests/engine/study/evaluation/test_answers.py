import pytest

from gazepen.demo.report.answers import sections
from gazepen.engine.study.attempt import Variable
from gazepen.engine.study.dataset import Ranking, Reply, Study
from gazepen.engine.study.evaluation.answers import evaluate
from gazepen.engine.study.evaluation.conditions import NO_CONDITION
from gazepen.engine.study.evaluation.options import Options


def test_choices_are_counted_and_comments_kept():
    replies = [Reply(p, None, "liked", text) for p, text in zip("123", "aab", strict=True)]
    replies += [Reply("1", "a", "remarks", text, free=True) for text in ("Too\nslow", " ")]
    found = evaluate(Study("own", False, [], replies=replies), Options())
    assert found.choices == {"liked": {NO_CONDITION: {"a": 2, "b": 1}}}
    assert [each.text for each in found.comments] == ["Too\nslow"]


def test_rankings_get_mean_ranks_and_friedmans_test():
    orders = "cab", "cba", "cab", "acb", "cab"
    rankings = [Ranking(str(n), None, "best", tuple(each)) for n, each in enumerate(orders)]
    study = Study("own", False, [], rankings=rankings, variables={"best": Variable("Best?")})
    result = evaluate(study, Options())
    ranked = result.summary()["rankings"]["best"][NO_CONDITION]
    means = [(name, each["mean"]) for name, each in ranked["ranks"].items()]
    assert means == [("c", 1.2), ("a", 2), ("b", 2.8)]
    # The rank sums are 6, 10 and 14, so χ² = 12 × 332 / (5 × 3 × 4) - 3 × 5 × 4.
    test = [ranked[name] for name in ("chi_squared", "df", "p", "kendalls_w")]
    assert test == pytest.approx([6.4, 2, 0.0407622, 0.64])
    assert sections(result, study)[0].blocks[0].rows[0] == ["c", "1.20 ± 0.56 (0.45)", "4"]
