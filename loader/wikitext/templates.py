"""The templates that are understood: hatnotes, and those whose words are part of a sentence."""

import re
from collections.abc import Callable, Iterator

from loader.wikitext.marks import PIPE

MAX_DEPTH = 12

Arguments = dict[int | str, str]
Renderer = Callable[[Arguments], str]
"""Gives the text of a template, and removes from the arguments those that it used."""


def _nested(depth: int) -> str:
    inner = rf"\{{\{{{_nested(depth - 1)}\}}\}}|" if depth else ""
    return rf"[^{{}}]*+(?:(?:\{{\{{\{{[^{{}}]*+\}}\}}\}}|{inner}\{{(?!\{{)|\}}(?!\}}))[^{{}}]*+)*+"


# The bound on depth keeps unclosed braces linear: no character is read more than that many times.
TEMPLATE = re.compile(rf"\{{\{{(?:\{{[^{{}}]*+\}}\}}\}}|([^{{}}|]*+)({_nested(MAX_DEPTH)})\}}\}})")
"""Group 1 is the name and group 2 the rest. Both are None for a parameter such as `{{{1}}}`."""

_ARGUMENT = re.compile(r"\|((?:[^|\[]++|\[\[[^][]*+\]\]|\[)*+)")
_NAME = re.compile(r"\s*+([\w -]++)\s*+=")


def arguments(rest: str) -> Arguments:
    """The arguments in `|a|b|key=c`, where inner templates are already replaced."""
    found: Arguments = {}
    position = 0
    for written in _ARGUMENT.findall(rest) if "[" in rest else rest.split("|")[1:]:
        argument = written.replace(PIPE, "|")
        if "=" in argument and (named := _NAME.match(argument)):
            name = named[1].strip()
            found[int(name) if name.isdecimal() and len(name) < 4 else name] = argument[named.end() :].strip()
        else:
            position += 1
            found[position] = argument.strip()
    return found


def _positional(given: Arguments) -> list[str]:
    return list(map(given.pop, sorted([key for key in given if type(key) is int])))


def _first_of(*keys: int | str, shape: str = "{}") -> Renderer:
    def render(given: Arguments) -> str:
        for key in keys:
            if given.get(key):
                return shape.format(given.pop(key))
        return ""

    return render


def _joined(separator: str) -> Renderer:
    return lambda given: separator.join(filter(None, _positional(given)))


_RANGE_WORDS = {"-": "–", "–": "–", "to(-)": " to ", "and(-)": " and ", "x": " × ", "+/-": " ± "}
_RANGE_WORDS |= {word: f" {word} " for word in ("to", "and", "or", "by", "×", "±")}
_UNITS = {"C": "°C", "F": "°F", "km2": "km²", "m2": "m²", "m3": "m³", "km3": "km³", "sqmi": "sq mi", "sqft": "sq ft"}
_UNITS |= {"sqkm": "km²", "cuft": "cu ft", "cuin": "cu in", "acre": "acres"}
_NUMBER = re.compile(r"[-−+]?[\d.,/+]*\d")


def _measure(given: Arguments) -> str:
    """The quantity as it was given, such as `6 ft 2 in` or `3 to 5 km`, without its conversion."""
    values = _positional(given)
    text, index = values[0] if values else "", 1
    while index + 1 < len(values) and values[index] in _RANGE_WORDS:
        text += _RANGE_WORDS[values[index]] + values[index + 1]
        index += 2
    unit, *more = values[index:] or [""]
    second = f" {more[0]} {more[1]}" if len(more) > 1 and _NUMBER.fullmatch(more[0]) and more[1].isalpha() else ""
    return f"{text} {_UNITS.get(unit, unit)}{second}"


def _value(given: Arguments) -> str:
    power, unit = given.pop("e", ""), _first_of("u", "ul", shape=" {}")(given)
    return given.pop(1, "") + (f"×10^{power}" if power else "") + unit


def _fraction(given: Arguments) -> str:
    parts = _positional(given)
    return f"1/{parts[0]}" if len(parts) == 1 else " ".join([*parts[:-2], "/".join(parts[-2:])])


def _date(given: Arguments) -> str:
    parts = [part for part in _positional(given)[:3] if part]
    return "-".join(part.zfill(2) for part in parts) if all(map(str.isdecimal, parts)) else " ".join(parts)


def _as_of(given: Arguments) -> str:
    return given.pop("alt", "") or f"{'as' if given.get('lc') else 'As'} of {given.pop(1, '')}"


def _japanese(given: Arguments) -> str:
    first, *others = [part for part in _positional(given)[:3] if part] or [""]
    return f"{first} ({', '.join(others)})" if others else first


def _ship(prefix: str) -> Renderer:
    return lambda given: f"{prefix or given.pop(1, '')} {given.pop(1 if prefix else 2, '')}"


first_argument = _first_of(1, "text")
_RENDERERS: dict[str, Renderer] = {
    "nowrap,nobr,nobreak,small,smaller,big,larger,sic,em,strong,var,mvar,math,sup,sub,smallcaps,sc,small caps,abbr,"
    "tooltip,code,mono,kbd,noitalic,nihongo2,unicode,polytonic,ipa,formatnum,nts,flag,flagu,flagcountry,ill,"
    "interlanguage link,interlanguage link multi,ipablink,ipaslink,ipa link,ins,ta,tex,chiarire,vanchor,"
    "visible anchor,not a typo,typo,proper name,linktext,keypress,key press,nastaliq,lien,enquote,"
    "maiuscoletto,仮リンク": first_argument,
    "lang,langx,rtl-lang,script,transl,transliteration,resize,color,colour,langue": _first_of(3, 2, "text", 1),
    "quote,blockquote,cquote,quotation,bquote,zitat,citazione,cita bloque,citation bloc,цитат,цитата": _first_of(
        "text", "quote", "Text", 1, shape="\n\n{}\n\n"
    ),
    "convert,cvt": _measure,
    "val": _value,
    "frac,sfrac,fraction": _fraction,
    "birth date,death date,birth date and age,death date and age,start date,end date,dts,date,date-,"
    "date de naissance,date de décès": _date,
    "as of": _as_of,
    "nihongo,nihongo3,nihongo4": _japanese,
    "chem,gaps": _joined(""),
    "unité,nombre,nb,m,harvtxt,bibleverse,oldstyledate": _joined(" "),
    "sclass,sclass-,sclass2": lambda given: f"{given.pop(1, '')}-class {given.pop(2, '')}",
    "circa,c.": lambda given: f"c. {given.pop(1, '')}",
    "us$,usd": _first_of(1, shape="US${}"),
    "e": _first_of(1, shape="×10^{}"),
    "angbr,angle bracket": _first_of(1, shape="⟨{}⟩"),
    "ship": _ship(""),
    **{prefix.lower(): _ship(prefix) for prefix in ("USS", "HMS", "HMAS", "SS", "RMS", "SMS", "MV")},
}
RENDERERS = {name: render for names, render in _RENDERERS.items() for name in names.split(",")}

CHARACTERS = {"!": "|", "=": "&#61;", "'": "&#39;", "'s": "&#39;s", "' \"": '&#39;"', "\" '": '"&#39;', "pi": "π"}
CHARACTERS |= {"co2": "CO₂", "lord": "Lord", "m s.l.m.": "m s.l.m.", "okina": "ʻ", "*": "&#42;"}
CHARACTERS |= {"ndash": "–", "en dash": "–", "mdash": "—", "em dash": "—", "·": " · ", "dot": " · ", "•": " • "}
CHARACTERS |= dict.fromkeys(("snd", "spnd", "spaced ndash", "spaced en dash", "snds", "dash"), " – ")
CHARACTERS |= dict.fromkeys(("nbsp", "space", "spaces", "thinsp", "sp", "br", "break"), " ")


_EVERY, _SECOND_ON, _AFTER_EACH_USE = slice(None), slice(1, None), slice(2, None, 2)
_HATNOTES = {
    "main,main article,main articles,main page,see also,seealso,also,further,further information,see,more,broader,"
    "main list,distinguish,other uses,otheruses,hauptartikel,siehe auch,article détaillé,article connexe,loupe,"
    "vedi anche,ap,artículo principal,véase también,artigo principal,ver também,zie hoofdartikel,zie ook,"
    "huvudartikel,osobny artykuł,основная статья,см. также,основна,докладніше": _EVERY,
    "details": slice(1),
    "for,redirect-distinguish": _SECOND_ON,
    "about,redirect": _AFTER_EACH_USE,
    "hatnote,dablink,rellink,selfref": slice(0),
}
HATNOTES = {name: titles for names, titles in _HATNOTES.items() for name in names.split(",")}
"""Which of a hatnote's positional arguments are titles."""


def hatnote_links(name: str, given: Arguments) -> Iterator[str]:
    """The hatnote's arguments as wikitext, with its titles made links."""
    values = _positional(given)
    titles = range(len(values))[HATNOTES[name]]
    for index, value in enumerate(values):
        label = given.pop(f"l{index + 1}", "")
        is_title = index in titles and value and "[[" not in value
        yield f"[[:{value.lstrip(':')}{'|' if label else ''}{label}]]" if is_title else value
    yield from given.values()


FOOTNOTES = frozenset(("efn", "efn-ua", "efn-lr", "refn", "sfn", "reflist", "notelist", "#tag"))
KNOWN = frozenset((*CHARACTERS, *RENDERERS, *HATNOTES))
