from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from game.tournaments.contact_details import remove_contact_details
from game.tournaments.importer.forms import EntrantListForm
from game.tournaments.lineups import Lineup
from game.tournaments.models import EntrantPlace, Tournament
from tests.tournaments.driver import TournamentDriver, form_in, text_of

TWO_PAIRS = [("Ana", "Luis"), ("María José", "Raúl")]
SHEET = [
    ["Equipo", "Capitán", "Compañero", "Teléfono"],
    ["Chullas", "Ana Paz", "Luis Mora", "0991112233"],
    ["Ñaños", "Inés Núñez", "Raúl Peña", "0982223344"],
]
SHEET_LINEUPS = [
    Lineup("Chullas", ("Ana Paz", "Luis Mora")),
    Lineup("Ñaños", ("Inés Núñez", "Raúl Peña")),
]
SHEET_TEXT = "\n".join(map(";".join, SHEET))


def read(text="", pairs=True, file=None, **data):
    form = EntrantListForm({"entrants": text, **data}, file and {"file": file}, pairs=pairs)
    form.full_clean()
    return form


def names(form):
    return [(lineup.team, *lineup.players) for lineup in form.found.lineups]


@pytest.mark.parametrize(
    "text",
    [
        "Ana y Luis\nMaría José y Raúl",
        "\ufeff  Ana   y Luis \r\n\r\n\u00a0Mari\u0301a José Y Raúl\r\n",
        "1. Ana / Luis\n2) María José/Raúl",
        "1.- Ana & Luis\r2 - María José + Raúl",
        "1 Ana con Luis\n2 María José and Raúl",
        "1\ufe0f\u20e3 Ana y Luis\n2\ufe0f\u20e3María José y Raúl",
        "Inscritos:\n• Ana y Luis\n-María José y Raúl\n3.\n-----",
        "* *Ana y Luis*\n✅ _María José y Raúl_",
    ],
)
def test_a_plain_list_needs_no_confirmation(text):
    form = read(text)
    assert [lineup.players for lineup in form.get_lineups()] == TWO_PAIRS


@pytest.mark.parametrize(
    "text",
    [
        "Ana - Luis\nMaría José y Raúl",
        "Ana, Luis\nMaría José y Raúl",
        "*TORNEO DE 40*\n1. Ana y Luis\n2. María José y Raúl",
        "Parejas\nAna y Luis\nMaría José y Raúl",
        "[3/12/25, 10:31] Rosa: Ana y Luis\n3/12/25, 10:32 - Pepe: María José y Raúl",
        "1. Ana 0991112233 y Luis\n2. María José y Raúl - raul@example.org",
        "Ana\tLuis\nMaría José\tRaúl\t\t\n\t\t",
        '```tsv\nAna\tLuis\r\n"María\r\nJosé"\tRaúl\r\n```',
        "1\tAna\tLuis\t099 123 4567\n2\tMaría José\tRaúl\traul@example.com",
        "sep=;\nCopa 2025;;\nNº;Jugador 1;Jugador 2;Área\n"
        '1;Ana;Luis;Ventas\n2;"María José";Raúl;Caja',
        'Player 1,Player 2\n"Ana","Luis"\nMaría José, Raúl\n,',
        "Nombre;Pareja\nAna;Luis\nMaría José;Raúl",
        "| Jugador 1 | Jugador 2 |\n|---|---|\n| Ana | Luis |\n| María José | Raúl |",
    ],
)
def test_anything_less_certain_gets_a_good_guess_and_waits_for_confirmation(text):
    form = read(text)
    assert names(form) == [("", *pair) for pair in TWO_PAIRS]
    assert form.is_valid() and not form.found.is_certain


@pytest.mark.parametrize(
    "text",
    [
        "Chullas: Ana Paz y Luis Mora",
        "Chullas (Ana Paz y Luis Mora)",
        "Chullas - Ana Paz y Luis Mora",
        "Chullas\tAna Paz\tLuis Mora",
        "Equipo;Capitán;Compañero;Teléfono\nChullas;Ana Paz;Luis Mora;0991112233",
        "Marca temporal,Dirección de correo,Nombre de la pareja,Integrante uno,Integrante dos\n"
        "1/12/2026 10:31:02,ana@example.org,Chullas,Ana Paz,Luis Mora",
        "Nombre 1;Apellido 1;Nombre 2;Apellido 2;Equipo\nAna;Paz;Luis;Mora;Chullas",
        "Team;Surname;Name;Surname;Name\nChullas;Paz;Ana;Mora;Luis",
        "Equipo;Integrantes\nChullas;Ana Paz y Luis Mora",
    ],
)
def test_a_pair_keeps_its_name_and_both_players(text):
    assert read(text).found.lineups == SHEET_LINEUPS[:1]


@pytest.mark.parametrize(
    "text",
    [
        "Nombre\tApellido\nAna\tPaz\nLuis\tMora",
        "Apellidos,Nombres,Cédula\nPaz,Ana,1712345678\nMora,Luis,1709876543",
        "Ana Paz - ana@example.org\nLuis Mora (099 111 2233)",
    ],
)
def test_singles_keep_their_surnames(text):
    assert names(read(text, pairs=False)) == [("", "Ana Paz"), ("", "Luis Mora")]


@pytest.mark.parametrize("pairs", [True, False])
def test_names_that_only_look_like_something_else_are_kept_whole(pairs):
    kept = ["Pareja 1", "Jugador 2", "=1+1", "+593", "@SUM(A1)", "6 de Diciembre", "<b>x</b>", "40"]
    kept += ['Los "Duros"', '"El Mago" Paz', "Ana E Mora", "Equipo", "-2+3", "1.5 Litros"]
    kept += ["L@s Tigres", "Promoción 2024-2025", '"Sin cerrar', "Las de 1ª"]
    assert [lineup.name for lineup in read("\n".join(kept), pairs).get_lineups()] == kept


@pytest.mark.parametrize("first", ["Equipo Azul", "Team Rocket", "Jugador 1", "Ana Capitán"])
def test_a_first_entrant_is_not_taken_for_a_header(first):
    assert read(f"{first}\nLos Duros").get_lineups()[0].name == first


def test_a_stray_tab_does_not_change_the_separator_and_a_header_alone_is_no_entrant():
    assert read(SHEET_TEXT.replace("Ana Paz", "Ana\tPaz")).found.lineups == SHEET_LINEUPS
    assert read(";".join(SHEET[0])).found.lineups == []


def test_an_empty_cell_does_not_shift_the_others():
    text = "Equipo;Jugador 1;Jugador 2\nDuros;Gaby;\n;Charo;Nico\n;Eva;\nCumbres;;"
    assert names(read(text)) == [
        ("Duros", "Gaby", ""),
        ("", "Charo", "Nico"),
        ("", "Eva", ""),
        ("Cumbres",),
    ]
    assert read(text, alone="on").found.lineups[2] == Lineup("", ("Eva",), alone=True)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("Ana y Raúl\n\nRosa y Pepe\nRAUL / ana", "“RAUL / ana” is there twice, on lines 1 and 4."),
        ("Ana y Luis y Pepe", "Line 1, “Ana y Luis y Pepe”, has more than two names."),
        ("Rosa y Eva\nAna, Luis y Pepe", "Line 2, “Ana, Luis y Pepe”, has more than two names."),
        ("Ana y " + "u" * 41, "a name can have up to 40 characters"),
        ("x\n" * 601, "the limit is 600 lines"),
        ("x;" * 51, "the limit is 50 columns"),
        ("x" * 100_001, "the limit is 100000 characters"),
        ("1;2\n3;4", "Choose which column"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_named(text, error):
    assert error in read(text).errors["entrants"][0]


def test_namesakes_and_pairs_in_singles_are_pointed_out_but_let_in():
    assert "“Ana” is there more than once" in read("Ana y Luis\nana y Pepe").found.notes[0]
    assert "looks like a pair" in read("Ana\nRosa y Pepe", pairs=False).found.notes[0]


@given(st.text('aAy Y1.-/\t\n\r,;|"():*\0é\u202e@', max_size=40), st.booleans(), st.booleans())
def test_any_text_gives_named_entrants_or_an_error(text, pairs, alone):
    form = read(text, pairs, alone="on" * alone)
    for lineup in form.found.lineups if form.is_valid() else ():
        assert lineup.name.strip() and lineup.name.isprintable()
        assert len(lineup.players) in ((1,) if lineup.alone or not pairs else (0, 2))


@pytest.mark.parametrize(
    "detail",
    [
        *("0991112233", "099 111 2233", "099-111-22-33", "099.111.2233", "099/111/2233", "2345678"),
        *("+593 99 111 2233", "(02) 234-5678", "+1 (555) 010-9999", "０９９１１１２２３３"),
        *(
            "cel: 0991112233",
            "C.I. 171234567-8",
            "cédula 1712345678",
            "A1234567",
            "0 9 9 1 1 1 2 2",
        ),
        *("099\u200d111\u200d2233", "ana@example.org", "<ana.paz+40@mail.example.ec>", "ana@gmail"),
        *("ana @ example.org", "ana(at)example.org", "ana arroba example punto org"),
        *("correo: ANA＠EXAMPLE.ORG", "0991112233 / ana@example.org"),
    ],
)
def test_contact_details_are_removed_however_they_are_typed(detail):
    for name in (f"Ana Paz {detail}", f"{detail} - Ana Paz", f"Ana Paz, {detail}"):
        assert remove_contact_details(name) == "Ana Paz"
    assert (
        read(f"1. Ana Paz {detail} y Luis\nRosa y Pepe").found.lineups[0].name == "Ana Paz y Luis"
    )


def test_no_form_and_no_stored_name_puts_contact_details_on_a_page(db, ana, luis):
    tournament = TournamentDriver("Rosa y Pepe\nLos Duros", drawn=False, signing_up="on")
    assert "type a name" in text_of(tournament.post("sign-up/", ana, name="0991112233"))
    tournament.post("sign-up/", ana, name="Ana0991112233", team="Tías ana@example.org")
    luis.post(tournament.private_link(2), {"position": 0, "name": "Luis 0991112233"})
    tournament.post("entrants/1/replace/", position=0, name="Eva eva@example.org")
    assert set(EntrantPlace.objects.values_list("name", flat=True)) == {
        "Ana",
        "Luis",
        "Eva",
        "Pepe",
        "",
    }
    EntrantPlace.objects.filter(name="Pepe").update(name="Pepe 0991112233")
    tournament.post("entrants/2/rename/", team="Duros 0991112233")
    assert tournament.names() == ["Eva y Pepe", "Duros", "Tías"]


def test_a_table_is_saved_only_once_it_has_been_shown_and_as_the_organiser_says(ana):
    shown = ana.post("/tournaments/", {"title": "Copa", "entrants": SHEET_TEXT})
    assert shown.status_code == 409 and not Tournament.objects.exists()
    action, form = form_in(shown.text, "Create the tournament")
    assert [form[f"column{n}"] for n in range(4)] == ["team", "player", "player", "ignore"]
    edited = ana.post(
        action, form | {"entrants": SHEET_TEXT + "\nOtros;Eva;Juan;", "column0": "ignore"}
    )
    assert edited.status_code == 409
    assert form_in(edited.text, "Create the tournament")[1]["column0"] == "ignore"
    del form["header"]
    path = ana.post(action, form | {"column0": "ignore", "column3": "surname"}).url
    assert [each["name"] for each in ana.get(f"{path}state.json").json()["entrants"]] == [
        "Capitán y Compañero Teléfono",
        "Ana Paz y Luis Mora",
        "Inés Núñez y Raúl Peña",
    ]


def test_more_entrants_are_confirmed_in_the_same_way(db):
    tournament = TournamentDriver(drawn=False)
    shown = tournament.post("entrants/", entrants=SHEET_TEXT)
    assert len(tournament.names()) == 4
    tournament.organiser.post(*form_in(shown.text, "Add entrants"))
    assert tournament.names()[4:] == ["Chullas", "Ñaños"]


def workbook(rows):
    book, data = openpyxl.Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "xlsx"])
def test_a_file_is_read_as_spreadsheets_save_it(encoding):
    if encoding == "xlsx":
        rows = [["Copa"], [], *([None, *row, 5.5] for row in SHEET)]
        file = SimpleUploadedFile("lista.XLSX", workbook(rows))
    else:
        file = SimpleUploadedFile("lista.csv", SHEET_TEXT.encode(encoding))
    assert read(file=file).found.lineups == SHEET_LINEUPS


def test_an_uploaded_list_comes_back_as_text_to_confirm(ana):
    file = SimpleUploadedFile("lista.xlsx", workbook(SHEET))
    shown = ana.post("/tournaments/", {"title": "Copa", "file": file})
    path = ana.post(*form_in(shown.text, "Create the tournament")).url
    assert "Inés Núñez y Raúl Peña" in ana.read(path) and "0991112233" not in ana.read(path)


def zip_bomb():
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 5_000_000)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "error"),
    [
        ("a.csv", lambda: b"", "is empty"),
        ("a.xlsx", lambda: workbook([]), "is empty"),
        ("a.xlsx", lambda: workbook(SHEET)[:-200], "cannot be read"),
        ("a.csv", lambda: workbook(SHEET), "cannot be read"),
        ("a.pdf", lambda: b"%PDF", "Save it as .xlsx or .csv"),
        ("a.csv", lambda: b"Ana\n" * 40_000, "the limit is 128 kB"),
        ("a.xlsx", zip_bomb, "holds too much"),
        ("a.xlsx", lambda: workbook([["Ana"]] * 700), "the limit is 600 lines"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(name, make, error):
    assert error in read(file=SimpleUploadedFile(name, make())).errors["entrants"][0]
