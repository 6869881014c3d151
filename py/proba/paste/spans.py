"""The numbers at the start of a table's row: `3`, `1-3`, `1,2`, `12+` or `0 or less`."""

import re
from typing import NamedTuple

from proba.core.numbers import plain_signs
from proba.paste.table_words import OR, OR_LESS, OR_MORE, TO

# A number does not run on into "2d6", "1st" or "7.2".
_NUMBER = r"(?:1000|[0-9]{1,3})(?![0-9]|[a-z]|[DKT][0-9%]|\.[0-9])"
_SPAN = re.compile(
    rf"""[\s|;,"'*•(\[]* (?:-\s+)? (?P<sign>≤|<=?|≥|>=)?[ ]? (?P<low>-?{_NUMBER})
    (?: \.? (?P<dash>-|[ ]-+[ ]|-[ ]|-{{2}}|[ ]*(?:\.\.+|…|(?:{TO})\b)[ ]*) (?P<high>-?{_NUMBER})
      | (?P<list>(?:(?:,[ ]?|[ ](?:{OR})[ ]){_NUMBER})+) (?=[ ]*[|\t:;]|[ ]+[A-ZÀ-Þ])
      | "?[ ]* (?P<between>[\t;,|]) [ ]*"? (?=(?P<column>{_NUMBER})"?[ ]*(?P=between))
      | (?P<more>\+(?![0-9])|[ ](?i:{OR_MORE.replace(" ", "[ ]")})\b)
      | [ ](?P<less>(?i:{OR_LESS.replace(" ", "[ ]")}))\b
    )?
    (?(column)|(?P<percent>[ ]?%)? [*)\]"'.:]* \s* (?P<mark>[;,|:]|=(?=\s)|-+(?![0-9]))?)""",
    re.VERBOSE,
)


class Span(NamedTuple):
    low: str
    high: str  # empty for a single number
    rest: str  # the row's text
    separator: str  # of its cells
    column: str = ""  # a second cell's number, which may be the high end or a part of the text
    is_open: bool = False
    is_open_below: bool = False
    is_percent: bool = False
    after_dash: str = ""  # the text, if " - " is no range but parts it from the number
    has_dash: bool = False  # between the numbers and the text


def read_span(line: str) -> Span | None:
    if not (found := _SPAN.match(plain_signs(line))):
        return None
    low, high, sign = found["low"], found["high"] or "", found["sign"] or ""
    if found["list"]:
        listed = [int(number) for number in (low, *re.findall("[0-9]+", found["list"]))]
        if listed != [*range(listed[0], listed[0] + len(listed))]:
            return Span(low, "", line[found.start("list") + 1 :].strip(), ",")
        high = str(listed[-1])
    mark = found["between"] or found["mark"]
    return Span(
        str(int(low) - 1) if sign == "<" else low,
        high,
        line[found.end() :].strip(" "),
        mark if mark in (";", ",", "|") else "\t",
        found["column"] or "",
        bool(found["more"]) or sign in ("≥", ">="),
        bool(found["less"]) or sign in ("≤", "<", "<="),
        bool(found["percent"]),
        line[found.start("high") :] if found["dash"] == " - " and not found["mark"] else "",
        found["mark"] == "-",
    )
