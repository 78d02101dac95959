"""A command: a stroke right across an object removes it."""

from gazepen.engine.numeric.samples import bounds_of
from gazepen.engine.pen.commands.base import Effect, PathCommand, Things


class Strike(PathCommand):
    label, icon, colour = "Strike out", "delete", "red"

    def probability(self, pull, contents):
        return 0.99 if self.effect(pull).subject.objects else 0.0

    def effect(self, pull):
        box = bounds_of(pull.pen)
        crossed = pull.contents.objects_in(box).items()
        names = tuple(name for name, rect in crossed if box.x < rect.x and rect.right < box.right)
        return Effect(subject=Things(names, box=box), removes=True)
