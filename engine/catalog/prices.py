"""The amount in a price as its seller wrote it, for sorting and ranges."""

import re
import unicodedata

_CURRENCY = r"""
    (?: [$¢£¥₠-⃀฿円元원]
        | (?<![a-z]) (?:usd|eur|gbp|chf|jpy|cny|inr|cad|aud|sek|dkk|nok|pln|kr|zł|kč|rs|tl)
          (?![a-z])
    )
"""
_AMOUNT = re.compile(
    rf"""
    (?P<before> {_CURRENCY} \s* )?
    (?P<whole>
        (?!0) \d+ (?:[.,'’\s]\d{{2,3}})* [.,'’\s]\d{{3}} (?!\d)  # in groups, the last of three
        | \d+
        | (?<!\w) (?=\.\d)                                       # left out, as in $.99
    )
    (?: [.,] (?P<decimals>\d+) )?
    (?P<after> (?: \s* [-–] \s* [\d.,]+ )? \s* {_CURRENCY} )?    # 5–9 € starts at 5
    """,
    re.VERBOSE | re.IGNORECASE,
)
_BEFORE_THE_PRICE = re.compile(r".*\bnow\b|\s*\d+\s*(?:for|für|pour|por|voor|x|×)", re.IGNORECASE)
_FREE = {"free", "gratis", "gratuit", "kostenlos"}
_SPREADSHEET_ERROR = re.compile(r"#\D*(/0[!?]?)?|(Err|Fehler):\d+")
"""Matches #DIV/0!, #N/A, #### and their translations."""
_EXPONENT_FORM = re.compile(r"\d([.,]\d+)?E[-+]?\d\d?", re.IGNORECASE)
LONGEST_PRICE = 100
"""The most characters of a price that are read."""


def shown_price(text: str) -> str:
    """A price as written, but without a spreadsheet's error, and with 1.232E+03 as 1232."""
    if _EXPONENT_FORM.fullmatch(text):
        return f"{float(text.replace(',', '.')):.2f}".removesuffix(".00")
    return "" if _SPREADSHEET_ERROR.fullmatch(text) else text


def price_value(text: str) -> float | None:
    """The lowest amount that a price asks, such as 10 for "2 for $10". None if it has none."""
    text = shown_price(unicodedata.normalize("NFKC", text[:LONGEST_PRICE]).strip())
    lead = _BEFORE_THE_PRICE.match(text)
    amounts = list(_AMOUNT.finditer(text, lead.end() if lead else 0)) or [*_AMOUNT.finditer(text)]
    if not amounts:
        return 0.0 if text.strip(" !.").casefold() in _FREE else None
    found = next((each for each in amounts if each["before"] or each["after"]), amounts[0])
    whole = "".join(filter(str.isdecimal, found["whole"]))
    return float(f"{whole}.{found['decimals'] or 0}")
