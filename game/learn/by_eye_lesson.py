"""The lesson on playing by eye. It is apart from the course, which a newcomer needs first."""

from django.utils.translation import gettext_noop as _

from .steps import Lesson, LessonStep, MidHandSetup

_GATHER = LessonStep(
    MidHandSetup(hand="7o Ko", mesa="2c 3e 4b Jc Qe", by_eye=True),
    task=_(
        "By eye, nothing is picked up for you. Tap your 7, touch every card that it takes, "
        "the run too, and press Gather."
    ),
    right="7o:3e+4b",
    praise=_("3 + 4, then %(J)s and %(Q)s. Nothing will tell you if there is more: you must look."),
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
    praise=_("The 6 and the 7 go to your pile. A claim pays no points, and it is still your turn."),
    wrong={"Qo": _("Once you play your card, the chance is gone. Which ranks come after a 5?")},
)
_CLAIM_AN_ADDITION = LessonStep(
    MidHandSetup(hand="Jo", mesa="2c 4e Kb", before="6b", by_eye=True),
    task=_(
        "Your rival laid a 6 that could have captured. Claim it, together with the cards "
        "that it should have taken."
    ),
    right="!2c+4e+6b",
    praise=_("2 + 4 = 6, so all three are yours. Your rivals will be watching your plays too."),
    wrong={"Jo": _("Claim before you play: touch the 6, and the two cards that add up to it.")},
)

LESSON = Lesson("eye", _("Playing by eye"), "3e 4b Jc", (_GATHER, _CLAIM_A_RUN, _CLAIM_AN_ADDITION))
