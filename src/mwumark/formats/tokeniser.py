"""Splits running text into words and punctuation, in any script that uses spaces."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import regex

# Kept with their full stop. None is also an ordinary word that might end a sentence.
_ABBREVIATIONS = (
    "Mr Mrs Ms Dr dr Prof prof Jr Sr Inc Ltd etc vs cf approx resp pp "
    "npr itd ipd itn oz tj št str mag bzw usw vgl ggf Nr nr bijv enz blz Mme Mlle ecc Sig Sra pág"
)
# Words that French, Italian and Catalan cut short before a vowel.
_ELISIONS = (
    "c d j l m n s t qu jusqu lorsqu puisqu quoiqu presqu un all dall dell nell sull coll "
    "quest quell anch senz nessun ciascun qualcos quant com dov cos"
)
_TOKEN = rf"""
  (?! [\s\p{{Cf}}\ufffe\uffff] ) (?:
    \w++ (?= [\ ;)"!?] | [,:] [\ ] )  # Most words end here.
  | (?= \w ) (?:
      (?: (?i:https?|ftps?|file):// | www\. ) [^\s<>"«»“”\p{{C}}]* [\w/=\#]
    | \w [\w.+-]{{0,63}}+ @ [\w-]+ (?: \. [\w-]+ )+
    | (?: \p{{L}} \p{{M}}* \. ){{2,}} (?! \w )
    | (?= \w++ \. (?! [\w.] ) ) (?: {"|".join(_ABBREVIATIONS.split())} ) \.
    | (?= \w++ ['’] \w ) (?i: {"|".join(_ELISIONS.split())} ) ['’]
    | [CF] (?: \+\+ | \# ) (?! \w )
    )
  | [\w\p{{No}}]+ (?: (?:
        [-‐‑.·\xad׳״]
      | (?<= \d ) [,:/] (?= \d )
      | (?<= \p{{Lu}} ) & (?= \p{{Lu}} )
      | ['’] (?! s (?! \w ) )
    ) [\w\p{{No}}]+ )*
  | (?<= \w ) ['’] s (?! \w )
  | \.{{2,}}
  | (?: \p{{RI}}{{2}} | . ) (?: \p{{M}} | \p{{EMod}} | \u200d \p{{So}} )*
  )
"""


@cache
def pattern(tokenised: bool = False) -> "regex.Pattern[str]":
    """Matches one token, as its only group. U+FFFE and U+FFFF part tokens, as spaces do."""
    import regex

    return regex.compile(r"([^\s\ufffe\uffff]+)" if tokenised else f"({_TOKEN})", regex.VERBOSE)


def split(text: str) -> list[str]:
    return pattern().findall(text)


def is_word(token: str) -> bool:
    return any(map(str.isalnum, token))
