"""The content of the strategy course. `tests/benchmarks/strategy_advice.py` measures its advice."""

from django.utils.translation import gettext_noop as _

from .steps import Lesson, LessonStep, MidHandSetup, ScriptedSetup

_LAST_OF_ITS_RANK = LessonStep(
    ScriptedSetup(plays="Kc Qo Qc:Qo 3o Ke Ko:Ke 7c", hand="5o Kb"),
    task=_(
        "There are four cards of each rank, and the strip above counts them. "
        "Lay the card that nobody can fall on."
    ),
    right="Kb",
    explanation=_("The other three are gone, so it is safe. No advice in this course wins more."),
    wrong={"5o": _("Three 5s are unseen, and your rival may hold one. Which rank is used up?")},
)
_FEWEST_UNSEEN = LessonStep(
    ScriptedSetup(plays="2c 4o 6c:2c+4o Qo Qe:Qo", hand="6o Jo Qb", scores=(8, 0)),
    task=_("This time no card is quite safe. Lay the one with the fewest unseen."),
    right="Qb",
    explanation=_("Two are gone and you held the third, so only one card can fall on it."),
    wrong={
        "6o": _("One 6 is gone, so two are unseen. Another of your cards has only one."),
        "Jo": _("That is the riskiest: all three others are unseen."),
    },
)
_LEAVE_NO_LIMPIA = LessonStep(
    ScriptedSetup(plays="Qc Ko Kc:Ko Qo:Qc 3c", hand="2o 4o Jo"),
    task=_(
        "Your three cards run the same risk of a caída. But look at the mesa that each leaves, "
        "and give your rival no limpia."
    ),
    right="Jo",
    explanation=_("No single card takes both the 3 and %(J)s. A small sum or a run is the danger."),
    wrong={
        "2o": _("2 + 3 = 5, so any 5 would clear the mesa. So would a 2, with its run."),
        "4o": _("3 + 4 = 7, so any 7 would clear the mesa. So would a 3, with its run."),
    },
)
_ADD_BOTH_RISKS = LessonStep(
    ScriptedSetup(plays="4c 4e:4c Qc Qo:Qc 3c", hand="4o Jo Kb"),
    task=_(
        "Now add up both dangers, caída and limpia. "
        "Lay a card that leaves the fewest unseen cards able to score."
    ),
    right="Jo Kb",
    explanation=_("Three cards can fall on it, and none can clear the mesa. The 4 allowed eight."),
    wrong={"4o": _("Only one 4 can fall on it, but four 7s and three 3s would make a limpia.")},
)
_LAY_FROM_A_PAIR = LessonStep(
    ScriptedSetup(plays="Qc Jo Jc:Jo Ko 2c", hand="5o 5b Qo"),
    task=_("Both of your ranks have two unseen. Lay the card that you could take back next turn."),
    right="5o 5b",
    explanation=_("If the 5 is still there on your turn, your other 5 takes it."),
    wrong={"Qo": _("The risk is the same, but you would have nothing to take it back with.")},
)
_COLLECT_THE_PAIR = LessonStep(
    ScriptedSetup(plays="Qc Jo Jc:Jo Ko 2c 5o 6c", hand="5b Qo"),
    task=_("Your rival did not fall on your 5, and laid a 6. Collect."),
    right="5b:5o",
    explanation=_(
        "Three cards for your pile. That is what a pair is for: "
        "as bait for a caída, it did not help in our tests."
    ),
    wrong={"Qo": _("That takes nothing, and risks a caída. Your 5 is still on the mesa.")},
)
_MOST_CARDS = LessonStep(
    ScriptedSetup(plays="5c 2o 3c Ko Jc", hand="5o 7o Kb"),
    task=_(
        "A pile of 20 pays 6, as much as three caídas, and the race starts with the first deal. "
        "Take as many cards as you can."
    ),
    right="7o:2o+5c",
    explanation=_("2 + 5, and the run takes %(J)s. Look for additions and runs before you match."),
    wrong={
        "5o:2o+3c": _("That puts three cards in your pile. An addition with a run makes four."),
        **dict.fromkeys(
            ("5o:5c", "Kb:Ko"), _("A plain match puts only two cards in your pile. Try adding.")
        ),
    },
)
_REACH_20 = LessonStep(
    MidHandSetup(hand="4o Jo", mesa="Ac 3e Jc Kb", scores=(14, 16), deal=4, pile=17),
    task=_("It is the last deal, and your pile has 17 cards. Make sure of 20 now."),
    right="4o:Ac+3e",
    explanation=_("That makes 20, which pays 6. The larger pile pays only 2 if it is under 20."),
    wrong={"Jo:Jc": _("That makes 19, and your rival could take the ace or the 3 before you.")},
)
_FEAR_THE_CAIDA = LessonStep(
    ScriptedSetup(plays="4c 4e:4c Qc Qo:Qc 3c", hand="4o Jo Kb", scores=(22, 38)),
    task=_(
        "Your rival has 38: a caída wins them the chica, and a limpia pays them nothing. "
        "Lay the right card."
    ),
    right="4o",
    explanation=_("Only one 4 is unseen. A 7 could clear the mesa, but it would score nothing."),
    wrong=dict.fromkeys(
        ("Jo", "Kb"), _("That leaves no limpia, but three unseen cards could fall on it and win.")
    ),
)
_CAPTURE_AT_38 = LessonStep(
    ScriptedSetup(plays="6c 6e:6c Jc 2o Qc", hand="6o 7o Jo", scores=(28, 38)),
    task=_("Your rival still has 38. Find the play that gives them no caída at all."),
    right="Jo:Jc",
    explanation=_("Nobody can fall on a capture. Against 38, capture before you risk a card."),
    wrong={
        "6o": _("One 6 is still unseen, and it would end the chica. You need not lay a card."),
        "7o": _("Three 7s are unseen, and any of them would end the chica."),
    },
)
_TAKE_PARTNERS_CARD = LessonStep(
    ScriptedSetup(plays="7c 6c Ke", hand="2o 2b 6o Jo Jb", seats=4),
    task=_("Your partner laid that 6, and may hold another. Do you leave it for them?"),
    right="6o:6c",
    explanation=_("You share one pile, and a rival plays before your partner does. Take it now."),
    wrong=dict.fromkeys(
        ("2o", "2b", "Jo", "Jb"),
        _("The rival at your right plays first, and could take the 6 or fall on your card."),
    ),
)
_COUNT_FOUR_HANDS = LessonStep(
    ScriptedSetup(plays="Kc Ke:Kc Jo 2o Qc Ko Qe:Qc", hand="6o 7o 7b Kb", seats=4),
    task=_(
        "A caída on your card costs your partner too. "
        "Count what all four of you have played, and lay the safe one."
    ),
    right="Kb",
    explanation=_(
        "Your partner played two of those, and a rival the third. Nobody can fall on it."
    ),
    wrong=dict.fromkeys(
        ("6o", "7o", "7b"),
        _("The rival at your right may hold that rank. Which one has your partner used up?"),
    ),
)

STRATEGY_LESSONS = {
    lesson.slug: lesson
    for lesson in (
        Lesson("counting", _("Counting cards"), "Kc Ke Ko", (_LAST_OF_ITS_RANK, _FEWEST_UNSEEN)),
        Lesson("discards", _("Safe discards"), "3c Jo", (_LEAVE_NO_LIMPIA, _ADD_BOTH_RISKS)),
        Lesson("pairs", _("Playing a pair"), "5o 5b", (_LAY_FROM_A_PAIR, _COLLECT_THE_PAIR)),
        Lesson("race", _("The race for 20 cards"), "back back 7o", (_MOST_CARDS, _REACH_20)),
        Lesson("at-38", _("Playing at 38"), "3c 4o", (_FEAR_THE_CAIDA, _CAPTURE_AT_38)),
        Lesson(
            "teamwork", _("Helping your partner"), "6c 6o", (_TAKE_PARTNERS_CARD, _COUNT_FOUR_HANDS)
        ),
    )
}
