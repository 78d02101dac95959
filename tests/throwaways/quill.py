"""A system's pen."""

from gazepen.demo.devices.pen.adapter import PenAdapter, Sample


class Quill(PenAdapter):
    def read(self):
        yield Sample(1.0, 10, 20, "pen", touching=True, pressure=0.5)
