"""The report's section on choices, rankings and typed answers."""

from collections import Counter
from collections.abc import Iterator

from ...engine.study.dataset import Study
from ...engine.study.evaluation.answers import AnswerEvaluation, RankedChoices
from ...engine.study.evaluation.conditions import NO_CONDITION
from .blocks import Block, ReportSection, ReportTable, number, p_value, with_spread


def sections(result: AnswerEvaluation, study: Study) -> list[ReportSection]:
    blocks: list[Block] = []
    for name, by_condition in result.rankings.items():
        for condition, ranked in by_condition.items():
            where = "" if condition == NO_CONDITION else f" ({condition})"
            blocks += _ranking(study.variables[name].title + where, ranked)
    for name, counts in result.choices.items():
        totals = sum(counts.values(), Counter())
        asked = [each for each in (*study.conditions, NO_CONDITION) if each in counts]
        rows = [[text, *(str(counts[c][text]) for c in asked)] for text, _ in totals.most_common()]
        headings = ["People" if each == NO_CONDITION else each for each in asked]
        blocks.append(ReportTable(study.variables[name].title, ["Answer", *headings], rows))
    for name in dict.fromkeys(reply.name for reply in result.comments):
        rows = [
            [", ".join(filter(None, (reply.person, reply.condition))), " ".join(reply.text.split())]
            for reply in result.comments
            if reply.name == name
        ]
        blocks.append(ReportTable(study.variables[name].title, ["From", "Answer"], rows, 2))
    return [ReportSection("Answers", blocks)] if blocks else []


def _ranking(title: str, ranked: RankedChoices) -> Iterator[Block]:
    rows = [
        [choice, with_spread(ranks.values(), ".2f"), str([*ranks.values()].count(1))]
        for choice, ranks in ranked.ranks.items()
    ]
    yield ReportTable(title, ["Choice", "Mean rank (1 is first)", "Ranked first by"], rows)
    if ranked.people > 1:
        test = number(ranked.chi_squared), str(ranked.df), p_value(ranked.p)
        row = [str(ranked.people), *test, number(ranked.kendalls_w)]
        columns = ["People", "Chi²", "df", "p", "Kendall's W"]
        yield ReportTable("Friedman's test of these ranks", columns, [row])
        pairs = [[f"{a}, {b}", number(w, "g"), p_value(p)] for a, b, w, _, p in ranked.pairs]
        yield ReportTable("Signed-rank tests of each pair", ["Pair", "W", "p (Holm)"], pairs)
