"""The kinds of goal that a trial can set, one a module."""

from .choice import ChoiceGoal
from .free import FreeGoal
from .line import LineGoal
from .pen_task import PenTaskGoal
from .place import PlaceGoal
from .scroll import ScrollGoal
from .sequence import SequenceGoal
from .size import SizeGoal

AnyGoal = (
    PlaceGoal
    | SizeGoal
    | ScrollGoal
    | LineGoal
    | SequenceGoal
    | ChoiceGoal
    | FreeGoal
    | PenTaskGoal
)
