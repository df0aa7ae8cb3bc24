"""The content of the rules course, in order. All use the `clasico` rules."""

from django.utils.translation import gettext_noop as _

from .steps import FirstDealSetup, Lesson, LessonStep, MidHandSetup
from .strategy import STRATEGY_LESSONS

_MATCH = LessonStep(
    MidHandSetup(hand="2e 4o", mesa="4c Qb", deal=1),
    task=_(
        "Each turn you play one card, to capture from the middle: the mesa. "
        "A card takes its own rank. Tap the one that can."
    ),
    right="4o:4c",
    explanation=_("Both 4s go to your pile. Suits never matter, only ranks."),
    wrong={"2e": _("There is no 2 on the mesa to match. Look for a rank that you both have.")},
)
_LAY = LessonStep(
    MidHandSetup(hand="3o 6b", mesa="3e Kc", deal=1),
    task=_("A card that can take nothing stays on the mesa. Lay one down, without capturing."),
    right="6b",
    explanation=_("Your 6 now lies there for anyone to take. The choice of card is always yours."),
    wrong={"3o:3e": _("That 3 would match the other: a card that can capture must. Keep it.")},
)
_ADDITION = LessonStep(
    MidHandSetup(hand="6o 7e Jc", mesa="Ab 5c Qe"),
    task=_(
        "A card also takes cards that add up to it. The ace is worth 1. "
        "Take two cards with one of yours."
    ),
    right="6o:Ab+5c",
    explanation=_("1 + 5 = 6. The label under each card always shows what it would take."),
    wrong={
        "7e": _("The ace and the 5 add up to 6, not 7. The sum must be exact."),
        "Jc": _("Figures have no value, so %(J)s adds nothing up: it can only match."),
    },
)
_RUN = LessonStep(
    MidHandSetup(hand="3o 6e 7o", mesa="3b 7c Je Qb Kc"),
    task=_(
        "After a capture you also take the run: the ranks right above your card. "
        "After the 7 come the three figures. Take four cards."
    ),
    right="7o:7c",
    explanation=_("That is an escalera: the 7, and then %(J)s, %(Q)s and %(K)s."),
    wrong={
        "3o:3b": _("That takes only the 3: there is no 4 above it to start a run."),
        "6e": _("A run needs a capture first, and your 6 has nothing to match or add up."),
    },
)
_GAP = LessonStep(
    MidHandSetup(hand="3o 6o", mesa="3c 4e 6b 7c Je Kb"),
    task=_("A run stops at the first missing rank. Which of your cards takes more?"),
    right="6o:6b",
    explanation=_("The 6, the 7 and %(J)s. The run stops there, because %(Q)s is missing."),
    wrong={"3o:3c": _("That takes the 3 and the 4, then stops: the 5 is missing. Try for three.")},
)
_CAIDA = LessonStep(
    MidHandSetup(hand="5o Qo", mesa="2b Qe", before="5c"),
    task=_(
        "Now for points: the first to 40 wins. Match the card that your rival has just laid, "
        "and you “fall” on it: a caída."
    ),
    right="5o:5c",
    explanation=_("¡Caída! 2 points. Take care: your rival can fall on any card that you lay."),
    wrong={"Qo:Qe": _("That card was there before. A caída is only on the one marked “last”.")},
)
_NO_CAIDA = LessonStep(
    MidHandSetup(hand="4o 6c", mesa="2e Kb", before="4b", scores=(2, 0)),
    task=_("Both of your cards can take that 4, but only one of them scores."),
    right="4o:4b",
    explanation=_("Only a match is a caída. Taking the 4 in 2 + 4 would have paid nothing."),
    wrong={"6c:2e+4b": _("2 + 4 takes it, but an addition is not a caída. Match the 4 itself.")},
)
_LIMPIA = LessonStep(
    MidHandSetup(hand="3o 7o Jo", mesa="3e 4b Jc", scores=(4, 2)),
    task=_("Leaving the mesa empty is a limpia, and pays 2. Sweep it with one card."),
    right="7o:3e+4b",
    explanation=_("¡Limpia! 3 + 4, and the run took %(J)s. With a caída too, it would pay 4."),
    wrong={
        "3o:3e": _("That takes the 3 and the 4, but leaves %(J)s. Which card comes just below?"),
        "Jo:Jc": _("That leaves the 3 and the 4: a run only goes up. What do they add up to?"),
    },
)
_RONDA = LessonStep(
    FirstDealSetup(seed=1272),
    task=_(
        "You are dealt three of a rank: a ronda, 4 points for free. "
        "Now lay the card that your rival is least likely to fall on."
    ),
    right="Qc Qe Qb",
    explanation=_("Only one more of those exists. A ronda pays until you have 30 points."),
    wrong={
        "3b": _("Three more 3s are out there to fall on it. Which rank do you hold most of?"),
        "7e": _("Your rival may hold any of three other 7s. Which rank do you hold most of?"),
    },
)
_COUNT = LessonStep(
    MidHandSetup(hand="5o", mesa="2c 3e 5b 6c", scores=(12, 14), deal=4, pile=17),
    task=_(
        "When the deck runs out, the larger pile scores. Yours has 17 cards, and this is the "
        "last play. Tap your 5, and choose the bigger capture."
    ),
    right="5o:2c+3e",
    explanation=_(
        "20 cards pay 6, and each further card 1, rounded up to even: your 21 paid 8. "
        "Then a new hand is dealt."
    ),
    wrong={"5o:5b": _("Matching makes your pile 20, which pays 6. Adding 2 + 3 takes one more.")},
)
_FROM_36 = LessonStep(
    MidHandSetup(hand="2o 5o", mesa="3e", before="2c", scores=(36, 34)),
    task=_("You have 36 points, and need 40. Win with one card."),
    right="2o:2c",
    explanation=_("A caída and a limpia at once pay 4, and that makes 40."),
    wrong={"5o:2c+3e": _("That is a limpia but no caída, so it leaves you on 38. Make both.")},
)
_FROM_38 = LessonStep(
    MidHandSetup(hand="4o 7o", mesa="3e", before="4b", scores=(38, 36)),
    task=_("This time you have 38, where the last two points are the hardest. Find them."),
    right="4o:4b",
    explanation=_("From 38 a limpia pays nothing: you win by a caída, or in the count."),
    wrong={"7o:3e+4b": _("That clears the mesa, but from 38 a limpia pays nothing. A caída does.")},
)
_PARTNER = LessonStep(
    MidHandSetup(
        hand="2o 6o Ko", mesa="Ae", before="2c 6b", seats=4, deal=1, scores=(10, 12), pile=4
    ),
    task=_(
        "With four, your partner sits opposite, and you share a score and a pile. "
        "You can only fall on the rival at your left. Do it."
    ),
    right="6o:6b",
    replies="Qe Qc:Qe",
    explanation=_(
        "Your partner fell on the other rival, too: 4 points for you both. You are ready!"
    ),
    wrong={
        "2o:2c": _("Your partner laid that 2. You may take it, but it is no caída: the 6 is last."),
        "Ko": _("That takes nothing, and the rival at your right could fall on it."),
    },
)
_GATHER = LessonStep(
    MidHandSetup(hand="7o Ko", mesa="2c 3e 4b Jc Qe", by_eye=True),
    task=_(
        "By eye, nothing is picked up for you. Tap your 7, touch every card that it takes, "
        "the run too, and press “Pick up”."
    ),
    right="7o:3e+4b",
    explanation=_(
        "3 + 4, then %(J)s and %(Q)s. Nothing will tell you if there is more: you must look."
    ),
    wrong={
        "7o:3e+4b/0": _("That leaves the whole run for your rival to claim. What comes after a 7?"),
        "7o:3e+4b/1": _(
            "Nearly. The run goes on after %(J)s, and your rival could claim the rest."
        ),
        "7o": _("You may lay it, but your rival could claim it, with all that it missed."),
        "Ko": _("That takes nothing. Which two cards on the mesa add up to 7?"),
    },
)
_CLAIM_A_RUN = LessonStep(
    MidHandSetup(hand="Qo", mesa="2e 5b 6c 7e Kb", before="5c:5b/0", by_eye=True),
    task=_(
        "Your rival matched a 5, and overlooked its run. Before you pick a card of your own, "
        "touch what they missed, and press Claim."
    ),
    right="!6c+7e",
    explanation=_(
        "The 6 and the 7 go to your pile. A claim pays no points, and it is still your turn."
    ),
    wrong={"Qo": _("Once you play your card, the chance is gone. Which ranks come after a 5?")},
)
_CLAIM_AN_ADDITION = LessonStep(
    MidHandSetup(hand="Jo", mesa="2c 4e Kb", before="6b", by_eye=True),
    task=_(
        "Your rival laid a 6 that could have captured. Claim it, together with the cards "
        "that it should have taken."
    ),
    right="!2c+4e+6b",
    explanation=_(
        "2 + 4 = 6, so all three are yours. Your rivals will be watching your plays too."
    ),
    wrong={"Jo": _("Claim before you play: touch the 6, and the two cards that add up to it.")},
)

LESSONS = {
    lesson.slug: lesson
    for lesson in (
        Lesson("match", _("Match or lay"), "4c 4o", (_MATCH, _LAY)),
        Lesson("addition", _("Addition"), "Ab 5c 6o", (_ADDITION,)),
        Lesson("run", _("The run"), "7c Je Qb", (_RUN, _GAP)),
        Lesson("caida", _("Caída"), "5c 5o", (_CAIDA, _NO_CAIDA)),
        Lesson("limpia", _("Limpia"), "3e 4b 7o", (_LIMPIA,)),
        Lesson("ronda", _("Ronda"), "Qc Qe Qb", (_RONDA,)),
        Lesson("count", _("The count"), "back back back", (_COUNT,)),
        Lesson("finish", _("The last points"), "2c 2o", (_FROM_36, _FROM_38)),
        Lesson("partner", _("With a partner"), "Ko Kc", (_PARTNER,)),
    )
}
# The by-eye lesson is outside the courses, because beginners do not need it.
EYE_LESSON = Lesson(
    "eye", _("Playing by eye"), "3e 4b Jc", (_GATHER, _CLAIM_A_RUN, _CLAIM_AN_ADDITION)
)
ALL_LESSONS = LESSONS | {EYE_LESSON.slug: EYE_LESSON} | STRATEGY_LESSONS
