"""The CSS in an SVG picture: without what it would fetch, and in forms that resvg reads."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any
from xml.etree.ElementTree import Element

from ....errors import InputError

_MOST_NESTED = 200
_FETCHERS = ("url", "src", "image", "image-set", "-webkit-image-set")
_COLOUR_FUNCTIONS = ("rgb", "rgba", "hsl", "hsla")
_NEWER_FORMS = ("--", "light-dark(", *(f"{name}(" for name in _COLOUR_FUNCTIONS))
_LONGEST_VARIABLE = 200
"""The longest value of a variable, in characters, which stops exponential expansion."""


def local(css: str) -> str:
    """A style sheet or one value, without its comments, imports and outside addresses."""
    if not any(sign in css.lower() for sign in ("\\", "@", "/*", *_FETCHERS)):
        return css
    return _text(_local(_tokens(css), 0))


def simplify(root: Element) -> None:
    """Rewrites the CSS that resvg would draw black: variables, `light-dark()` and new colours.

    A variable has one value throughout a picture: the first that it is given.
    """
    styles = ((each, each.text or "") for each in root.iter("style"))
    sheets = [(sheet, _tokens(css)) for sheet, css in styles if _is_newer(css)]
    values = [
        (element, name, _tokens(value))
        for element in root.iter()
        for name, value in element.items()
        if name not in ("href", "id", "class") and _is_newer(value)
    ]
    evaluator = _Evaluator()
    for tokens in [each[-1] for each in sheets] + [each[-1] for each in values]:
        evaluator.note_variables(tokens, 0)
    for sheet, tokens in sheets:
        sheet.text = _text(evaluator.evaluated(tokens, 0))
    for element, name, tokens in values:
        element.set(name, _text(evaluator.evaluated(tokens, 0)).strip())


class _Evaluator:
    """Works out the functions in one picture's CSS."""

    def __init__(self) -> None:
        self._declared: dict[str, str] = {}
        self._values: dict[str, str] = {}

    def note_variables(self, tokens: list[Any], depth: int) -> None:
        for _, group in groupby(tokens, lambda token: token == ";"):
            declaration = list(group)
            name, colon, *_ = *_visible(declaration), None, None
            if colon == ":" and name.type == "ident" and name.value.startswith("--"):
                value = _text(declaration[declaration.index(":") + 1 :])
                self._declared.setdefault(name.value, value.strip())
        for token in tokens:
            if token.type == "{} block":
                self.note_variables(_inside(token, depth), depth + 1)

    def evaluated(self, tokens: list[Any], depth: int) -> list[Any]:
        result: list[Any] = []
        for token in tokens:
            if inner := _inside(token, depth):
                inner[:] = self.evaluated(inner, depth + 1)
            result += self._called(token, depth) if token.type == "function" else [token]
        return result

    def _called(self, function: Any, depth: int) -> list[Any]:
        name, arguments = function.lower_name, function.arguments
        comma = arguments.index(",") if "," in arguments else len(arguments)
        if name == "light-dark":
            return list(arguments[:comma])
        if name == "var":
            value = self._value(_text(arguments[:comma]).strip(), depth)
            return _tokens(value) if value else list(arguments[comma + 1 :])
        if name in _COLOUR_FUNCTIONS and comma == len(arguments):
            return _with_commas(name, [each for each in _visible(arguments) if each != "/"])
        return [function]

    def _value(self, name: str, depth: int) -> str:
        """A variable's value, which is empty if it is unknown, too long, or defined by itself."""
        if declared := self._declared.pop(name, None):
            value = _text(self.evaluated(_tokens(declared), depth + 1))
            self._values[name] = value if len(value) <= _LONGEST_VARIABLE else ""
        return self._values.get(name, "")


def _is_newer(css: str) -> bool:
    return any(form in css.lower() for form in _NEWER_FORMS)


def _tokens(css: str) -> list[Any]:
    import tinycss2

    return list(tinycss2.parse_component_value_list(css, skip_comments=True))


def _text(tokens: Iterator[Any] | list[Any]) -> str:
    import tinycss2

    return str(tinycss2.serialize(tokens))


def _inside(token: Any, depth: int) -> list[Any]:
    """What a block or a function holds."""
    if depth > _MOST_NESTED:
        raise InputError(f"an SVG picture's styles may be nested at most {_MOST_NESTED} deep")
    return getattr(token, "content", getattr(token, "arguments", []))


def _local(tokens: list[Any], depth: int) -> Iterator[Any]:
    importing = False
    for token in tokens:
        importing |= token.type == "at-keyword" and token.lower_value == "import"
        if importing:
            importing = token != ";"
        elif token.type != "error" and not _names_an_address(token):
            inner = _inside(token, depth)
            inner[:] = _local(inner, depth + 1)
            yield token


def _names_an_address(token: Any) -> bool:
    if token.type == "function" and token.lower_name in _FETCHERS:
        values = [getattr(each, "value", "") for each in _visible(token.arguments)]
        return not (token.lower_name == "url" and values and str(values[0]).startswith("#"))
    return token.type == "url" and not token.value.startswith("#")


def _with_commas(name: str, channels: list[Any]) -> list[Any]:
    parts = [_text([each]).removesuffix("deg") for each in channels]
    if len(parts) == 4 and channels[3].type == "percentage":
        parts[3] = str(channels[3].value / 100)
    return _tokens(f"{name}({','.join(parts)})")


def _visible(tokens: list[Any]) -> list[Any]:
    return [token for token in tokens if token.type != "whitespace"]
