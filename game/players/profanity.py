"""Whether a name is too obscene to show to strangers, in Spanish or English.

Real names and ordinary words hide rude ones (Vergara, Penélope, Dickens, disputa), so most are
looked for only as whole words. The lists are model-written. What they miss is for reports.
"""

import re
from functools import lru_cache

from .names import folded, in_latin

# Rude alone, also in the plural. Concha, Dick, Coño without its tilde and the like are left out.
_WORDS = """
    puta puto putita putito putona perra zorra verga pene culo culero culiado culiao culear polla
    pinga pija coño chucha mierda cagada cagon cabron cabrona pendejo pendeja joder jodete follar
    marica maricon maricona mariconazo joto teta chupapollas huevon guevon hdp ctm hijueputa
    mamon pajero violador sudaca negrata nazi hitler
    ass arse anal anus bitch bastard cock cunt twat fag faggot dyke slut whore shit shitty piss
    pussy penis vagina tit boob cum jizz wank wanker porn porno rape rapist retard nigga kike
    chink coon tranny dildo
"""
# Rude wherever they stand.
_ROOTS = """
    fuck fvck nigger asshole arsehole bullshit shithead dickhead cocksuck blowjob bitches dumbass
    hijodeputa hijadeputa hijueputa hijoputa putamadre mamaverga mamahuevo mamaguevo careverga
    caraeverga valeverga chupaverga chupamela conchatumadre conchetumadre conchadetumadre
    conchasumadre chuchatumadre chuchadetumadre gilipolla comemierda malparid chingatumadre
    chingada pedofil pedophil heilhitler
"""
_DISGUISES = str.maketrans("013457@$!", "oieastasi")


def _drawn_out(word: str) -> str:
    """Also with letters repeated, but only three times or more: "penne" is no "pene"."""
    return "".join(f"{char}(?:{char}{{2,}})?" for char in word)


def _plain(text: str) -> str:
    return "ñ".join(map(folded, text.casefold().split("ñ")))


_WORD = re.compile(f"(?:{'|'.join(map(_drawn_out, _WORDS.split()))})s?")
_ROOT = re.compile("|".join("+".join(root) for root in _ROOTS.split()))


@lru_cache(4096)
def is_obscene(name: str) -> bool:
    spaced = re.sub(r"(?<=[a-zñ])(?=[A-ZÑ])", " ", name)
    for text in {_plain(in_latin(each)) for each in (name, spaced)}:
        # Digits may stand for letters, or be only a number after the word.
        for reading in (text, text.translate(_DISGUISES), _undisguised_within(text)):
            words = re.findall("[a-zñ]+", reading)
            spelled = "".join(words) if all(len(word) == 1 for word in words) else ""
            if _ROOT.search("".join(words)) or any(map(_WORD.fullmatch, [*words, spelled])):
                return True
    return False


def _undisguised_within(text: str) -> str:
    return re.sub(r"(?<=[a-zñ])[^a-zñ ]+(?=[a-zñ])", lambda m: m[0].translate(_DISGUISES), text)
