"""What file and folder names say: whether a file is plain text, and in which language."""

import os
import re

from mwumark.corpus.languages import canonical
from mwumark.formats.inputs import MARKUP_SUFFIXES, TOKEN_TAG, Input

_ISO_639_1 = frozenset(
    re.findall(
        "..",
        "aaabaeafakamanarasavayazbabebgbibmbnbobrbscacechcocrcscucvcydadedvdzeeeleneoeseteufafffifj"
        "fofrfygagdglgngugvhahehihohrhthuhyhziaidieigiiikioisitiujajvkakgkikjkkklkmknkokrkskukvkwky"
        "lalblglilnloltlulvmgmhmimkmlmnmrmsmtmynanbndnengnlnnnonrnvnyocojomorospapiplpsptqurmrnroru"
        "rwsascsdsesgsiskslsmsnsosqsrssstsusvswtatetgthtitktltntotrtstttwtyugukuruzveviwawoxhyiyoza"
        "zhzu",
    )
)
# The commonest three-letter codes, less those that are also usual suffixes.
_ISO_639_2 = frozenset(
    "ara bul cat ces chi cze dan deu dut ell eng est eus fas fin fra fre ger gle glg gre "
    "heb hin hrv hun isl ita jpn kor lav lit mkd mlt nld nob nor pol por ron rum rus slk "
    "slv spa sqi srp swe tha tur ukr vie zho".split()
)
_TAG = re.compile(r"([a-z]{2,3})(?:[-_](?:[a-z]{2}|[a-z]{4}|\d{2,3}))*", re.I | re.A)
_NO_LANGUAGES = frozenset(["txt", "tok", "dat", "raw", "log", "out", "tmp", "bak", "rst", "md"])
# Read as plain text, these would give wrong words and no error.
UNREAD_SUFFIXES = frozenset(
    ".conll .conllu .csv .cupt .doc .docx .dtd .gold .htm .html .json .jsonl .odt .pdf "
    ".po .rtf .sdltm .sdlxliff .tar .tbx .tsv .vert .vrt .xlf .xliff .xls .xlsx .zip".split()
)


def may_be_tagged(item: Input) -> bool:
    """Whether a file in a folder is markup: by its suffix, or else by its beginning."""
    if item.suffix in MARKUP_SUFFIXES or item.suffix in UNREAD_SUFFIXES:
        return item.suffix in MARKUP_SUFFIXES
    head = next(item.source.raw_chunks(), b"").lstrip()
    return head.startswith(b"<") and bool(TOKEN_TAG.search(head))


def is_language(name: str, sure: bool) -> bool:
    """Any three letters may be a language code, so a guess that must be `sure` takes few."""
    tag = _TAG.fullmatch(name)
    if not tag or name.lower() in _NO_LANGUAGES:
        return False
    code = tag[1].lower()
    return code in _ISO_639_1 or code in _ISO_639_2 or (not sure and len(code) == 3)


def text_name(item: Input) -> tuple[str, str | None]:
    """The stem and the language of `help.en`, `help.en.txt` or `notes.txt`."""
    name = item.plain_name[: -len(".txt")] if item.suffix == ".txt" else item.plain_name
    stem, suffix = os.path.splitext(name)
    if is_language(suffix[1:], sure=item.suffix == ".txt"):
        return stem, canonical(suffix[1:])
    return (name if item.suffix == ".txt" else stem), None


def tagged_language(item: Input) -> str | None:
    """The language of `en/1988.xml` or of `1988.en.xml`."""
    infix = os.path.splitext(os.path.splitext(item.plain_name)[0])[1][1:]
    return canonical(infix) if is_language(infix, sure=True) else folder_language(item.source.name)


def folder_language(path: str) -> str | None:
    """The nearest of the last few folders in a path that is named for a language."""
    folders = re.split(r"[/\\]", path)[-4:-1]
    return next((canonical(name) for name in folders[::-1] if is_language(name, sure=True)), None)
