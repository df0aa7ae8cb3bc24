"""Keeps the Spanish catalogues in step with the source: ``make messages``.

Each app has its own, for its Python and its folder of templates. The site's own package has the
one for the templates that belong to no app.
"""

import sys
from io import BytesIO
from pathlib import Path

from babel.messages import mofile, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file

ROOT = Path(__file__).parent.parent
PACKAGES = {path.parent.name: path.parent for path in sorted(ROOT.glob("game/*/__init__.py"))}
PACKAGES["site"] = ROOT / "cuarenta_site"
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}
HEADER = r"""msgid ""
msgstr ""
"Language: es\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"
"Content-Type: text/plain; charset=utf-8\n"

"""


def path_of(app):
    return PACKAGES[app] / "locale/es/LC_MESSAGES/django.po"


def sources(app):
    yield from (("python", path) for path in sorted(PACKAGES[app].rglob("*.py")))
    for path in sorted((ROOT / "templates").rglob("*.*")):
        folder = path.relative_to(ROOT / "templates").parts[0]
        if app == (folder if folder in PACKAGES else "site"):
            yield "jinja2.ext:babel_extract", path


def stored(app):
    text = path_of(app).read_bytes() if path_of(app).exists() else HEADER.encode()
    return pofile.read_po(BytesIO(text), locale="es")


def current(app):
    """Every string in the source, with the Spanish that is stored for it."""
    known, catalogue = stored(app), pofile.read_po(BytesIO(HEADER.encode()), locale="es")
    options = {"trimmed": "true", "silent": "false", "newstyle_gettext": "true"}
    for method, path in sources(app):
        for _, text, _, context in extract_from_file(method, path, KEYWORDS, options=options):
            old = known.get(text, context)
            catalogue.add(text, old.string if old else None, context=context)
    return catalogue


def untranslated(catalogue):
    def is_blank(message):
        return not all(message.string or [""]) if message.pluralizable else not message.string

    return [message.id for message in catalogue if message.id and is_blank(message)]


def write(app, catalogue):
    po, mo = BytesIO(), BytesIO()
    pofile.write_po(po, catalogue, width=0, omit_header=True, sort_output=True)
    path_of(app).parent.mkdir(parents=True, exist_ok=True)
    path_of(app).write_bytes(HEADER.encode() + po.getvalue().rstrip() + b"\n")
    # Django merges catalogues by this header, so it is written as it stands, without dates.
    plain = stored(app)
    header = HEADER.split('msgstr ""\n')[1].replace('"', "").replace("\\n", "").strip() + "\n"
    mofile.write_mo(mo, _WithHeader(plain, header))
    path_of(app).with_suffix(".mo").write_bytes(mo.getvalue())


class _WithHeader:
    def __init__(self, catalogue, header):
        self.messages, self.charset = list(catalogue), "utf-8"
        self.messages[0].string = header

    def __iter__(self):
        return iter(self.messages)


if __name__ == "__main__":
    for name in sys.argv[1:] or PACKAGES:
        if len(messages := current(name)):
            write(name, messages)
        if missing := untranslated(messages):
            print(f"{path_of(name).relative_to(ROOT)} lacks {len(missing)} translations")
