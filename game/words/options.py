"""Labels and descriptions for the presets, the options and their values."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext, gettext_noop

from game.rules import OPTIONS, PRESETS, Ruleset

PRESET_NAMES = {"clasico": "Clásico", "sencillo": "Sencillo", "quito": "Quito"}
PRESET_LINES = {
    "clasico": gettext_noop("The usual rules: one race to 40 points."),
    "sencillo": gettext_noop("One race to 40, with fewer points for the cards that you capture."),
    "quito": gettext_noop(
        "As often played in Quito: win two races to 40. From 30 on, captured cards pay nothing."
    ),
}
BY_EYE_LINE = gettext_noop(
    "As at a real table: you pick up your own cards, and what you miss a rival may claim."
)

# The sections of the house rules form: a title, a help text and the options.
GROUPS = [
    (
        gettext_noop("Captures and points"),
        gettext_noop(
            "A caída matches the card just laid, a limpia clears the table, "
            "and a ronda is three of a rank in your hand."
        ),
        ("two_card_additions", "caida_y_limpia", "ronda", "caida_en_ronda"),
    ),
    (
        gettext_noop("The count"),
        gettext_noop("When the deck runs out, the captured cards are counted."),
        ("count_base", "count_stops_at", "majority_under_20", "tie_at_20", "tie_under_20", "falla"),
    ),
    (
        gettext_noop("Winning"),
        gettext_noop("A chica is one race to 40 points. Whoever loses it under 10 is zapatero."),
        ("chicas_to_win", "four_of_a_kind_wins", "four_caidas_win", "zapatero_ends_match"),
    ),
]

_QUESTIONS = {
    "two_card_additions": gettext_noop("An addition takes"),
    "caida_y_limpia": gettext_noop("Caída and limpia at once pay"),
    "ronda": gettext_noop("A ronda pays"),
    "four_of_a_kind_wins": gettext_noop("Four of a kind wins the chica"),
    "four_caidas_win": gettext_noop("Four caídas running win the chica"),
    "count_base": gettext_noop("A pile of 20 cards pays"),
    "count_stops_at": gettext_noop("The cards stop paying"),
    "majority_under_20": gettext_noop("The larger pile, if under 20, pays"),
    "tie_at_20": gettext_noop("20 cards each pays the side that did not deal"),
    "tie_under_20": gettext_noop("A tie under 20 pays the side that did not deal"),
    "falla": gettext_noop("If the rivals capture nothing (falla), you get"),
    "chicas_to_win": gettext_noop("Chicas to win the match"),
    "by_eye": gettext_noop("Play by eye"),
    "caida_en_ronda": gettext_noop("A caída on the rank of a ronda pays"),
    "zapatero_ends_match": gettext_noop("A zapatero in the first chica loses the match"),
}


@dataclass(frozen=True, slots=True)
class Question:
    option: str
    text: str
    # Maps each form value to its label.
    answers: dict[str, str]
    # Maps each preset to the label of its value.
    presets: dict[str, str]


def answer(option: str, value: int) -> str:
    if option == "two_card_additions":
        return gettext("exactly two cards") if value else gettext("two or more cards")
    if option == "count_stops_at":
        return gettext("never") if value == 40 else gettext("from %(score)s") % {"score": value}
    if option == "caida_en_ronda" and not value:
        return gettext("the usual 2")
    if isinstance(value, bool):
        return gettext("yes") if value else gettext("no")
    return str(value) if value else gettext("nothing")


def questions() -> list[Question]:
    return [
        Question(
            name,
            gettext(text),
            {str(value).lower(): answer(name, value) for value in OPTIONS[name]},
            {key: answer(name, getattr(rules, name)) for key, rules in PRESETS.items()},
        )
        for name, text in _QUESTIONS.items()
    ]


def rules_name(rules: Ruleset) -> str:
    preset = replace(rules, by_eye=False).preset
    name = PRESET_NAMES[preset] if preset else gettext("House rules")
    return gettext("%(rules)s, by eye") % {"rules": name} if rules.by_eye else name


def rules_summary(rules: Ruleset) -> list[str]:
    """Describes a preset or, for house rules, the differences from the nearest preset."""
    if rules.by_eye:
        usual = rules_summary(replace(rules, by_eye=False))
        return [gettext("Missed cards can be claimed."), *usual]

    def changed(preset: str) -> list[str]:
        return [name for name in OPTIONS if getattr(rules, name) != getattr(PRESETS[preset], name)]

    nearest = min(PRESETS, key=lambda preset: len(changed(preset)))
    if not changed(nearest):
        return [gettext(PRESET_LINES[nearest])]
    return [
        gettext("Like %(preset)s, except:") % {"preset": PRESET_NAMES[nearest]},
        *(f"{gettext(_QUESTIONS[n])}: {answer(n, getattr(rules, n))}." for n in changed(nearest)),
    ]
