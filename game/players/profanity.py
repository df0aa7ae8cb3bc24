"""Decides whether a name is too offensive to show to strangers, in Spanish or English.

Real names and ordinary words contain rude ones (Vergara, Penélope, Dickens, disputa), so most
match only as whole words. The lists are model-written, and reports catch what they miss.
`tests/benchmarks/name_filter.py` measures how many real names are refused.
"""

import re
from functools import lru_cache
from itertools import accumulate

from .names import folded, in_latin

# Offensive as whole words, also in the plural. Names and nicknames such as Concha, Dick, Kike and
# Chepa are left out.
_WORDS = """
    puta puto putita putito putona perra zorra verga pene culo culero culiado culiao culear culeado
    polla pinga pija coño chucha mierda cagada cagon cabron cabrona cabrone pendejo pendeja joder
    jodete follar marica maricon maricona maricone mariconazo maricueca joto teta chupapollas
    huevon huevona huevone guevon hdp ctm hpta mmv mmvg vrg mamon pajero violador nazi hitler
    cojudo cojuda cojudez cojudazo meco ahuevado
    sudaca negrata veneco veneca indiaco mitayo mitaya guangudo guanguda longuear
    ass arse anal anus bitch bastard cunt twat fag faggot slut whore shit shitty piss
    pussy penis vagina tit boob cum jizz wanker porn porno rape rapist retard nigga
    chink wetback tranny dildo
"""
# Offensive words that are also surnames. They pass after a given name, as in Van Dyke or Ana Longo.
_SURNAMES = "longo longa rocoto rocota dyke coon cock wank"
# Harmless alone, but abuse when they come with one of the insults below.
_GROUPS = """
    indio india indigena runa longo longa cholo chola negro negra mono mona serrano serrana
    montubio montubia montuvio montuvia zambo zamba venezolano venezolana colombiano colombiana
    judio judia gay jew kike
"""
_INSULTS = """
    sucio sucia asqueroso asquerosa hediondo hedionda apestoso apestosa mugroso mugrosa bruto bruta
    maldito maldita cochino cochina puerco puerca ignorante alzado alzada igualado igualada vago
    ladron pinche dirty filthy stinking
"""
# These come before a word without being a given name.
_MODIFIERS = "el la los las un una ese esa tu mi the a my your big fat ugly stupid suck"
# Offensive inside a word too, or spelled over several words.
_ROOTS = """
    fuck fvck nigger asshole arsehole bullshit shithead dickhead cocksuck blowjob bitches dumbass
    hijodeputa hijadeputa hijueputa hijoputa hijueperra putamadre mamaverga mamahuevo mamaguevo
    careverga caraeverga valeverga valesverga chupaverga soplaverga chupamela lameculo carechucha
    conchatumadre conchetumadre conchadetumadre conchasumadre chuchatumadre chuchetumadre
    chuchadetumadre chuchamadre gilipolla comemierda demierda malparid malnacid chingatumadre
    chingada cojud pedofil pedophil heilhitler
"""
_DISGUISES = str.maketrans("013457@$!", "oieastasi")


def _any_word(words: str) -> str:
    """A pattern that also allows a letter three times or more. Twice differs: penne, pene."""
    stretched = ("".join(f"{char}(?:{char}{{2,}})?" for char in word) for word in words.split())
    return f"(?:{'|'.join(stretched)})s?"


_GROUP, _INSULT = _any_word(_GROUPS), _any_word(_INSULTS)
# It is searched in a name's words, joined by single spaces.
_ABUSE = re.compile(
    rf"\b(?:{_any_word(_WORDS)}|{_GROUP} ?{_INSULT}|{_INSULT} ?{_GROUP})\b"
    rf"|(?:^|\b(?:{_INSULT}|{'|'.join(_MODIFIERS.split())}) ){_any_word(_SURNAMES)}\b"
)
_ROOT = re.compile("|".join("+".join(root) for root in _ROOTS.split()))


@lru_cache(4096)
def is_obscene(name: str) -> bool:
    split_at_capitals = re.sub(r"(?<=[a-zñ])(?=[A-ZÑ])", " ", name)
    for text in {_fold_but_keep_enye(in_latin(each)) for each in (name, split_at_capitals)}:
        # Digits may stand for letters, or be only a number after the word.
        for reading in {text, text.translate(_DISGUISES), _undisguise_inside_words(text)}:
            if _is_abuse(re.findall("[a-zñ]+", reading)):
                return True
    return False


def _is_abuse(words: list[str]) -> bool:
    joined = "".join(words)
    is_spelled_out = all(len(word) == 1 for word in words)
    # A root may span words only from the start of one, or "Ralf Uckermann" would be refused.
    starts = accumulate(map(len, words), initial=0)
    return bool(
        _ABUSE.search(joined if is_spelled_out else " ".join(words))
        or any(map(_ROOT.search, [joined] if is_spelled_out else words))
        or any(_ROOT.match(joined, start) for start in starts)
    )


def _fold_but_keep_enye(text: str) -> str:
    return "ñ".join(map(folded, text.casefold().split("ñ")))


def _undisguise_inside_words(text: str) -> str:
    return re.sub(r"(?<=[a-zñ])[^a-zñ ]+(?=[a-zñ])", lambda m: m[0].translate(_DISGUISES), text)
