import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.tournaments.lineups import Lineup
from game.tournaments.lists import read_list

TWO_PAIRS = [("Ana", "Luis"), ("María José", "Raúl")]


@pytest.mark.parametrize(
    "text",
    [
        "Ana y Luis\nMaría José y Raúl",
        "\ufeff  Ana   y Luis \r\n\r\n\u00a0Mari\u0301a José Y Raúl\r\n",
        "1. Ana / Luis\n2) María José/Raúl",
        "1.- Ana & Luis\r2 - María José + Raúl",
        "1 Ana con Luis\n2 María José and Raúl",
        "1\ufe0f\u20e3 Ana y Luis\n2\ufe0f\u20e3María José y Raúl",
        "Inscritos:\n• Ana y Luis\n-María José - Raúl\n3.\n-----",
        "* *Ana y Luis*\n✅ _María José y Raúl_",
        "[3/12/25, 10:31] Rosa: Ana y Luis\n3/12/25, 10:32 - Pepe: María José y Raúl",
        "Ana\tLuis\nMaría José\tRaúl\t\t\n\t\t",
        '```tsv\nAna\tLuis\r\n"María\r\nJosé"\tRaúl\r\n```',
        "1\tAna\tLuis\t099 123 4567\n2\tMaría José\tRaúl\traul@example.com",
        'Copa 2025;;\nNº;Jugador 1;Jugador 2;Área\n1;Ana;Luis;Ventas\n2;"María José";Raúl;Caja',
        'Player 1,Player 2\n"Ana","Luis"\nMaría José, Raúl\n,',
        "| Jugador 1 | Jugador 2 |\n|---|---|\n| Ana | Luis |\n| María José | Raúl |",
    ],
)
def test_a_list_is_read_as_it_comes(text):
    reading = read_list(text, pairs=True)
    assert [(lineup.team, lineup.players) for lineup in reading.lineups] == [
        ("", players) for players in TWO_PAIRS
    ]
    assert reading.problems == []


@pytest.mark.parametrize(
    "line",
    [
        "Los Tigres: Ana y Luis",
        "Los Tigres (Ana y Luis)",
        "Los Tigres - Ana y Luis",
        "Los Tigres\tAna\tLuis",
        "Los Tigres\tAna y Luis",
        "Jugador 1\tJugador 2\tEquipo\nAna\tLuis\tLos Tigres",
    ],
)
def test_a_pair_may_have_a_name_of_its_own(line):
    assert read_list(line, pairs=True).lineups == [Lineup("Los Tigres", ("Ana", "Luis"))]


@pytest.mark.parametrize("pairs", [True, False])
def test_names_that_only_look_like_something_else_are_kept_whole(pairs):
    names = [
        "Pareja 1",
        "Jugador 2",
        "=1+1",
        "+593",
        "@SUM(A1)",
        "6 de Diciembre",
        "<b>x</b>",
        "40",
    ]
    names += ['Los "Duros"', '"El Mago" Paz', "Ana E Mora", "Equipo", "-2+3", "1.5 Litros"]
    assert [lineup.name for lineup in read_list("\n".join(names), pairs).lineups] == names


def test_in_singles_a_line_is_one_person():
    reading = read_list("Nombre\nMora, Ana\nLuis\tPaz\nRosa y Pepe", pairs=False)
    assert [lineup.players for lineup in reading.lineups] == [
        ("Mora, Ana",),
        ("Luis Paz",),
        ("Rosa y Pepe",),
    ]
    assert reading.remarks == [
        "“Nombre” was left out, since it names nobody.",
        "“Rosa y Pepe” looks like a pair, but this is singles.",
    ]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Ana y Raúl\n\nRosa y Pepe\nRAUL / ana", "“RAUL / ana” is there twice, on lines 1 and 4."),
        ("Ana y Luis y Pepe", "Line 1, “Ana y Luis y Pepe”, has more than two names."),
        ("Rosa y Eva\nAna, Luis y Pepe", "Line 2, “Ana, Luis y Pepe”, has more than two names."),
        ("Ana y " + "u" * 41, "a name can have up to 40 characters"),
        ("x\n" * 601, "it has 601 lines"),
    ],
)
def test_what_cannot_be_read_is_named_with_its_line(text, problem):
    assert problem in read_list(text, pairs=True).problems[0]


@pytest.mark.parametrize(
    "text",
    [
        "Fiestas 2026\t\nAna\tLuis\nMaría José\tRaúl",
        "Fiestas - Oficina;\nSede norte;\n;\nAna;Luis\nMaría José;Raúl",
        "*TORNEO DE 40*\n1. Ana y Luis\n2. María José y Raúl",
    ],
)
def test_a_title_above_the_entrants_is_left_out_and_said_to_be(text):
    reading = read_list(text, pairs=True)
    assert [lineup.players for lineup in reading.lineups] == TWO_PAIRS
    assert "is taken for a title" in reading.remarks[0]


@pytest.mark.parametrize(
    ("text", "alone"),
    [
        ("Los Tigres\nAna\tLuis\nRosa\tPepe", False),
        ("Eva y Juan\nAna\tLuis\nRosa\tPepe", False),
        ("Eva\t\nAna\tLuis\nRosa\tPepe", True),
        ("Tigres\nAna\tLuis\nCumbres", False),
        ("Copa Rota: Eva y Juan\nAna y Luis\nRosa y Pepe", False),
        ("Copa 1\nCopa 2\nCopa 3", False),
    ],
)
def test_a_first_entrant_is_not_taken_for_a_title(text, alone):
    assert len(read_list(text, pairs=True, alone=alone).lineups) == 3


def test_a_first_line_that_may_be_either_is_kept_and_pointed_out():
    assert read_list("Fiestas\nAna y Luis\nRosa y Pepe", pairs=True).notes == [
        "“Fiestas” is taken for a pair’s name. If it is a heading, take it out."
    ]


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("Ana {n}\tLuis {n}\tVentas", "Ana 0 y Luis 0"),
        ('"Ventas","Ana {n}","Luis {n}"', "Ana 0 y Luis 0"),
        ("Ana {n} y Luis {n}\tVentas {n}", "Ana 0 y Luis 0"),
        ("Ana {n};Luis {n};Los Tigres {n}", "Los Tigres 0"),
        ("Ana {n} y Luis {n}\tLos Tigres {n}", "Los Tigres 0"),
    ],
)
def test_a_column_beside_the_players_is_never_taken_for_one_of_them(line, first):
    reading = read_list("\n".join(line.format(n=n) for n in range(4)), pairs=True)
    assert [lineup.players for lineup in reading.lineups] == [
        (f"Ana {n}", f"Luis {n}") for n in range(4)
    ]
    assert (reading.lineups[0].name, reading.problems) == (first, [])
    assert any("“Ventas" in note for note in reading.notes) == ("Ventas" in line)


SHEET = [
    Lineup("Los Tigres", ("Ana", "Luis")),
    Lineup("Las Cumbres", ("Rosa", "Pepe")),
    Lineup("Los Chullas", ("Inés", "Raúl")),
    Lineup("Canelazo", ("Eva", "Juan")),
]


def sheet(line, lineups=SHEET):
    return "\n".join(
        line.format(*lineup.players, n=n, team=lineup.team) for n, lineup in enumerate(lineups, 1)
    )


@pytest.mark.parametrize(
    ("line", "left_out"),
    [
        ("{n}\t{team}\t{}\t{}", []),
        ("Nº {n}\t{team}\t{}\t{}", ["Nº 1"]),
        ("Pareja {n};{};{};{team}", ["Pareja 1"]),
        ("{n}\t{team}\t{}\t{}\tpagado", ["pagado"]),
        ("{team}\t{}\tVentas\t{}\tCaja", ["Ventas", "Caja"]),
        ("1/12/2026 10:3{n} a. m.\t{team}\t{}\t{}\t${n},50", []),
    ],
)
def test_a_wide_sheet_is_read_if_its_other_columns_give_themselves_away(line, left_out):
    reading = read_list(sheet(line), pairs=True)
    assert (reading.lineups, reading.problems) == (SHEET, [])
    assert reading.notes == [f"The column with “{text}” is left out." for text in left_out]


def test_four_columns_that_may_all_be_names_are_refused():
    reading = read_list(sheet("{0}\t{0} Mora\t{1}\t{1} Paz"), pairs=True)
    assert reading.lineups == [] and "has more than two names" in reading.problems[0]


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("Equipo\tJugador 1\tJugador 2\n", "{team}\t{}\t{}"),
        ("", "{n}\t{team}\t{}\t{}"),
        ("", "{},{},{team},Ventas"),
    ],
)
def test_an_empty_cell_does_not_shift_the_others(header, line):
    lineups = [*SHEET, Lineup("Los Duros", ("Gaby", "")), Lineup("", ("Charo", "Nico"))]
    assert read_list(header + sheet(line, lineups), pairs=True).lineups == lineups


def test_a_department_is_not_the_partner_of_someone_alone():
    text = sheet("{}\t{}\tVentas", [*SHEET, Lineup("", ("Gaby", ""))])
    assert read_list(text, pairs=True, alone=True).lineups[-1] == Lineup("", ("Gaby",), alone=True)


def test_namesakes_are_pointed_out_but_let_in():
    reading = read_list("Ana y Luis\nana y Pepe", pairs=True)
    assert (len(reading.lineups), reading.problems) == (2, [])
    assert "“Ana” is there more than once" in reading.notes[0]


@given(st.text('aAy Y1.-/\t\n\r,;|"():*\0é\u202e', max_size=40), st.booleans(), st.booleans())
def test_any_text_gives_entrants_with_names_or_a_problem(text, pairs, alone):
    for lineup in read_list(text, pairs, alone).lineups:
        assert lineup.name.strip() and lineup.name.isprintable()
        assert len(lineup.players) in ((1,) if lineup.alone or not pairs else (0, 2))
