"""The report's tables of tests between conditions, and of their order."""

from collections.abc import Sequence

from ...engine.study.evaluation.anova import FTest
from ...engine.study.evaluation.conditions import Measure
from ...engine.study.evaluation.designs import Design, Pairs
from .blocks import (
    MISSING,
    T_TEST_COLUMNS,
    Block,
    ReportTable,
    number,
    p_value,
    t_test_cells,
    with_interval,
    with_limits,
)

_WITHIN = (
    "Within people, the analysis of variance has repeated measures, its corrected p is Greenhouse "
    "and Geisser's, and its rank test is Friedman's. It allows for each condition's place in the "
    "order wherever the data can tell the two apart. Pairs have a paired t-test and Wilcoxon's "
    "signed-rank test (W), and d is the mean difference over the differences' standard deviation "
    "(d_z). If the orders were not used equally often, rely on the pairs that allow for order. "
    "A test uses the people who have all its values."
)
_BETWEEN = (
    "Between people, the corrected p of a single factor is Welch's, and its rank test is Kruskal "
    "and Wallis's. Pairs have Welch's t-test and the rank-sum test (U), and d is the difference "
    "over the pooled standard deviation."
)
_FACTORS = "Sums of squares are of type III. Conditions are paired where only one factor differs."
_READING = (
    "Holm's method adjusts the t-tests for the pairs within a measure; nothing is adjusted for "
    "the number of measures. A dash marks a test that has too few people or no variation."
)
_ORDER = (
    "A difference between places shows learning or tiredness. It is tested in one model with the "
    "people and the conditions, and its rank test uses values net of the conditions. A dash marks "
    "a test for which too few different orders were used."
)


def between_conditions(design: Design, measures: Sequence[Measure]) -> list[Block]:
    """The tables of tests between conditions, after notes on how to read them."""
    titled = [(each.variable.title, each) for each in measures]
    tables = effect_tables(titled, "Analysis of variance")
    tables += pair_tables("conditions", [(each, each.contrasts) for each in measures])
    notes = {
        _WITHIN: design.name != "between",
        _BETWEEN: design.name != "within",
        _FACTORS: len(design.factors) > 1,
        _READING: True,
    }
    return [note for note, applies in notes.items() if applies and tables] + tables


def of_order(measures: Sequence[Measure]) -> list[Block]:
    """The table of tests for an effect of a condition's place in the order, if any."""
    tests = [(m.variable.title, "place", m.order_effect) for m in measures if m.order_effect]
    return [_ORDER, _f_table("The effect of the place", tests)] if tests else []


def effect_tables(measures: Sequence[tuple[str, Measure]], caption: str) -> list[Block]:
    """The table of each titled measure's factors and interactions, if any was tested."""
    tests = [
        (title, name, test)
        for title, each in measures
        for name, test in each.effects.items() or [("condition", each.omnibus)]
        if test
    ]
    return [_f_table(caption, tests)] if tests else []


def pair_tables(compared: str, measures: Sequence[tuple[Measure, Pairs]]) -> list[Block]:
    """The table of each pair's difference, and another of the differences net of order."""
    plain, net = [], []
    for measure, pairs in measures:
        form = form_of(measure)
        for (first, second), each in pairs.items():
            names = measure.variable.title, f"{second} minus {first}"
            ranks = number(each.wilcoxon, "g"), p_value(each.p_wilcoxon)
            plain.append([*names, *t_test_cells(each, form), p_value(each.p_holm), *ranks])
            if test := each.net_of_order:
                statistics = number(test.t), str(test.df), p_value(test.p_holm)
                net.append([*names, with_interval(test.difference, form), *statistics])
    tables = (
        (f"Pairs of {compared}", [*T_TEST_COLUMNS, "p (Holm)", "W or U", "p (ranks)"], plain),
        (f"Pairs of {compared}, allowing for order", ["Difference", "t", "df", "p (Holm)"], net),
    )
    return [
        ReportTable(caption, ["Measure", "Pair", *columns], rows, text_columns=2)
        for caption, columns, rows in tables
        if rows
    ]


def form_of(measure: Measure) -> str:
    """The format of a measure's values."""
    low, high = measure.variable.bounds or (0, 0)
    return ".1%" if (low, high) == (0, 1) else ".1f" if high - low > 50 else ".2f"


def _f_table(caption: str, tests: Sequence[tuple[str, str, FTest]]) -> ReportTable:
    rows = [
        {
            "Measure": title,
            "Effect": effect,
            "People": str(test.people),
            "F": number(test.f),
            "df": f"{test.df}, {test.error_df}" if test.df else MISSING,
            "p": p_value(test.p),
            "p (corrected)": p_value(test.p_corrected),
            "p (ranks)": p_value(test.p_ranks),
            "Partial eta²": with_limits(test.effect_size),
            "With order": "yes" if test.with_order and effect != "place" else MISSING,
        }
        for title, effect, test in tests
    ]
    columns = [name for name in rows[0] if name == "p" or any(row[name] != MISSING for row in rows)]
    return ReportTable(caption, columns, [[row[name] for name in columns] for row in rows], 2)
