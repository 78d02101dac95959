"""Where the replications depart from the two papers. Each report lists its own."""

from ...engine.eyes.browsing.windows import WINDOW_S, WINDOW_VISITS
from ...engine.study.dataset import Study
from ...engine.study.evaluation.pen_folds import MAX_TRAINING_TRIALS
from .blocks import Bullets, ReportSection

_TITLE = "Departures from the paper"

_PEN_TASKS = (
    "Participants are told that their gaze is recorded. The paper posed calibration as an "
    "attention test, to hide it.",
    "The pictures are our own. The objects are not squares, and a resize's goal is a frame around "
    "the object, not a second square.",
    "Instructions are on a screen. The paper's were spoken, as ours are if the protocol has audio.",
    "The paper's paths of 21, 10.5 and 5.25 cm shrink on a screen that is too small for them.",
    "A trial that misses its goal by more than the protocol's tolerance is repeated. One with "
    "too little valid gaze is repeated as in the paper, but is left out after the protocol's "
    "number of attempts.",
    "The paper used a separate tablet and monitor with a Tobii X120. Here the hardware is the "
    "researcher's, and every distance curve is resampled to the paper's 120 Hz, in millimetres.",
    "Folds are dealt so that each holds every task equally; the paper's were simply random.",
    f"A fold trains on at most {MAX_TRAINING_TRIALS:,} trials, the size of the paper's whole set.",
    "The paper gives no search grid, dendrogram cut or curve length; ours are in the manual's "
    "stroke-method page.",
    "Leaving people out, scoring parts of strokes and the “default” row are additions.",
)
_SCROLL_TRACK = (
    "These data were recorded by a release whose scroll task showed a track to the goal. The "
    "paper's did not, and the track changes where people look."
)
_CATALOG = (
    f"An example is a window of {WINDOW_S:g} s, or of {WINDOW_VISITS} visits to products if that "
    "is longer, as in live use. The paper does not say what span of time it classified.",
    "A triplet names the levels of its three intervals (region, product, category or catalog) and "
    "of the nearest node common to its pair, not the nodes themselves, so that it means the same "
    "in any catalog. The paper does not list its patterns.",
    "Every method's features are square roots of shares. The paper uses frequencies, which would "
    "also tell how long the looking went on.",
    "The paper's linear classifier is taken to be logistic regression with balanced classes, and "
    "its leave-one-out to leave out a person. Accuracy is the mean of the states' recalls.",
    "The paper gives no scales or thresholds for saccades, and no bins for their speeds; ours are "
    "in the manual's browsing-method page.",
    "The products and their layout are our own, and a choice is made by a tap, not a key.",
    "The “gazepen” row is an addition: the catalog page's own features, scored the same way.",
)


def from_cig_and_sezgin(study: Study) -> ReportSection:
    items = [_SCROLL_TRACK] * (study.version == 1) + [*_PEN_TASKS]
    return ReportSection(_TITLE, ["The paper is Çığ and Sezgin (2015).", Bullets(items)])


def from_ishikawa() -> ReportSection:
    return ReportSection(_TITLE, ["The paper is Ishikawa et al. (2012).", Bullets(_CATALOG)])
