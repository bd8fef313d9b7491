"""Which pages are disambiguation pages, lists or dates."""

import re
from collections.abc import Set

from core.pages import Kind


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split(","))


_WIDELY_KNOWN = "en,bg,ca,de,es,fr,fur,it,ja,ko,nl,pt,ru,sv,uk,zh"
LANGUAGES = {
    Kind.DATE: _names(f"{_WIDELY_KNOWN},pl"),
    Kind.LIST: _names(f"{_WIDELY_KNOWN},ar,cs,da,fa,fi,he,hu,id,nb,no,tr,vi"),
}
"""Those in which the names below tell such pages."""

_DISAMBIGUATION_TEMPLATES = _names(
    "disambiguation,disambig,disamb,dab,dis,geodis,hndis,numberdis,mathdab,roaddis,hndis-cleanup,disambig-cleanup,"
    "begriffsklärung,homonymie,disambigua,disambiguazion,desambiguación,desambiguação,desambiguació,desambig,dp,"
    "dpintro,ujednoznacznienie,förgrening,gren,flertydig,peker,täsmennyssivu,rozcestník,egyért,dezambiguizare,"
    "anlam ayrımı,неоднозначность,многозначность,неоднозначність,пояснение,aimai,"
    "曖昧さ回避,消歧义,消歧義,동음이의,توضيح,"
    "ابهام\u200cزدایی,פירושונים,apartigilo,argipen,täpsustus,αποσαφήνιση,trang định hướng"
)
_DISAMBIGUATION_TITLE = re.compile(
    r"\((?:disambigua\w*|desambigua\w*|Begriffsklärung|homonymie|doorverwijspagina|ujednoznacznienie|olika betydelser|"
    r"значения|значення|пояснение|曖昧さ回避|消歧义|消歧義|동음이의|توضيح|פירושונים)\)$"
)
_LIST = re.compile(
    r"(?:Lists? of|Index of .* articles|Outline of|Timeline of|Glossary of|Listes? (?:d\w*|von|over)|Llista de|"
    r"Lista (?:d\w*|över)|Elenco d\w*|Lijst van|Luettelo|Seznam|Список|Списък|Перелік|Daftar|Danh sách|قائمة|فهرست|"
    r"רשימת)\b"
)
_LIST_ENDINGS = ("一覧", "列表", " 목록", " listesi", " listája")
_MONTHS = _names(
    "january,february,march,april,may,june,july,august,september,october,november,december,januar,februar,märz,"
    "mai,juni,juli,oktober,dezember,januari,februari,maart,mei,augustus,augusti,maj,janvier,février,mars,avril,"
    "juin,juillet,août,septembre,octobre,novembre,décembre,gennaio,febbraio,marzo,aprile,maggio,giugno,luglio,"
    "agosto,settembre,ottobre,dicembre,enero,febrero,abril,mayo,junio,julio,septiembre,octubre,noviembre,"
    "diciembre,janeiro,fevereiro,março,maio,junho,julho,setembro,outubro,novembro,dezembro,gener,febrer,març,maig,"
    "juny,juliol,agost,setembre,desembre,zenâr,genâr,fevrâr,avrîl,jugn,lui,avost,setembar,otubar,novembar,"
    "dicembar,stycznia,lutego,marca,kwietnia,maja,czerwca,lipca,sierpnia,września,października,listopada,grudnia,"
    "января,февраля,марта,апреля,мая,июня,июля,августа,сентября,октября,ноября,декабря,січня,лютого,березня,"
    "квітня,травня,червня,липня,серпня,вересня,жовтня,листопада,грудня,януари,февруари,март,април,май,юни,юли,"
    "август,септември,октомври,ноември,декември"
)
_DAY = re.compile(r"\d\d?(?:\.|er|º|°)? (?:de |di |d')?(\w+)(?: \d{4})?|(\w+) (?:\d\d?|\d{4}|\d\d?, \d{4})")
_ERA = r"(?: (?:BCE?|AD|CE|v\. ?Chr\.|av\. J\.-C\.|[adp]\. ?d?\.? ?C\.|f\.Kr\.|p\.n\.e\.|до н\. [эе]\.|пр\.н\.е\.))?"
_CENTURY = "(?:century|millennium|Jahrhundert|siècle|secolo|secul|siglo|século|segle|eeuw|wiek|век|століття)"
_DATE = re.compile(
    rf"(?:AD )?(?:[12]\d{{3}}|\d{{1,3}})(?:s|er| год| рік)?{_ERA}|(?:Années|Anni|Agns|Años|Década de) \d+{_ERA}"
    rf"|(?:\d\d?|[IVX]+)(?:st|nd|rd|th|er?|\.)? {_CENTURY}{_ERA}|{_CENTURY} [IVX]+{_ERA}"
    r"|(?:紀元)?前?\d+(?:年代?|世[紀纪]|년대?|세기)|\d+[月월] ?\d+[日일]",
    re.IGNORECASE,
)


def kind_of(title: str, templates: Set[str] = frozenset(), wikitext: str = "") -> Kind:
    if (
        _DISAMBIGUATION_TITLE.search(title)
        or not _DISAMBIGUATION_TEMPLATES.isdisjoint(templates)
        or any(name.endswith(" disambiguation") and not name.startswith("italic") for name in templates)
        or ("_" in wikitext and "__DISAMBIG__" in wikitext)
    ):
        return Kind.DISAMBIGUATION
    if _LIST.match(title) or title.endswith(_LIST_ENDINGS):
        return Kind.LIST
    day = _DAY.fullmatch(title)
    return Kind.DATE if (day and (day[1] or day[2]).lower() in _MONTHS) or _DATE.fullmatch(title) else Kind.ARTICLE
