"""The figures that the two papers published, which each replication's report quotes."""

from .blocks import MISSING, ReportSection, ReportTable

_TITLE = "Published figures"
_APART = "They were measured on the paper's own participants and equipment, not on this study's."

_STROKE_ACCURACIES = (
    ("gaze", "79.40 ± 3.85", "80.20 ± 2.79", "74.47 ± 2.66", "80.95 ± 2.89", "78.76 ± 3.84"),
    ("idm", "58.98 ± 0.85", "61.02 ± 12.90", "63.27 ± 5.35", "58.57 ± 3.20", "60.46 ± 6.86"),
    ("zernike", "36.74 ± 4.51", "41.23 ± 3.99", "39.39 ± 6.60", "37.55 ± 2.31", "38.73 ± 4.59"),
)
_FUSION_ACCURACIES = (
    ("gaze+idm", "83.66 ± 4.28"),
    ("gaze+zernike", "76.72 ± 4.16"),
    ("gaze+idm features", "76.44 ± 8.59"),
    ("gaze+zernike features", "69.89 ± 5.16"),
    ("no fusion", "78.76 ± 3.84"),
    ("classifier-level fusion", "81.15 ± 5.01"),
    ("feature-level fusion", "71.14 ± 7.55"),
)
_STROKE_TESTS = (
    ("Each kind of feature alone: method", "2, 48", "292.924", "< 0.001"),
    ("Each kind of feature alone: scale", "3, 48", "0.602", "0.617"),
    ("Each kind of feature alone: method × scale", "6, 48", "1.268", "0.290"),
    ("Scale, for gaze", "3, 16", "4.497", "0.018"),
    ("Scale, for idm", "3, 16", "0.451", "0.720"),
    ("Scale, for zernike", "3, 16", "0.942", "0.444"),
)
_STATE_ACCURACIES = (
    ("Triplets", "59.7", "66.2", "77.8", "73.6"),
    ("Bi-grams (B1)", "42.9", MISSING, MISSING, MISSING),
    ("Saccade speeds (B2)", "48.8", MISSING, MISSING, MISSING),
)


def by_cig_and_sezgin() -> ReportSection:
    paper = "Published by Çığ and Sezgin (2015)"
    scales = ["Method", "large", "medium", "small", "all scales", "mean"]
    tables = (
        (f"{paper}, §5.1.1 and §5.3: five-fold accuracy, %", scales, _STROKE_ACCURACIES),
        (f"{paper}, §5.1.2: accuracy of fusions, %", ["Method", "mean"], _FUSION_ACCURACIES),
        (f"{paper}: analysis of variance", ["Effect", "df", "F", "p"], _STROKE_TESTS),
    )
    note = f"These are the paper's figures as it prints them; its abstract gives 88%. {_APART}"
    blocks = (ReportTable(text, columns, rows, published=True) for text, columns, rows in tables)
    return ReportSection(_TITLE, [note, *blocks])


def by_ishikawa() -> ReportSection:
    caption = "Published by Ishikawa et al. (2012), §3: accuracy for eight people, %"
    pairs = "input, decision", "input, free-viewing", "decision, free-viewing"
    columns = ["Method", "three states", *pairs]
    table = ReportTable(caption, columns, _STATE_ACCURACIES, published=True)
    return ReportSection(_TITLE, [f"These are the paper's figures. {_APART}", table])
