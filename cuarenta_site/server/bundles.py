"""Joins style sheets and JavaScript modules, so that a page needs few requests, and no Node.

Without a proxy a browser fetches six files at a time, so on a slow line each six cost a round trip.

- A style sheet that has `@import` lines is replaced by the files that it imports.
- Each of `ENTRIES` is replaced by all the modules that it imports, and then itself. They then share
  one scope, so their top-level names must differ, and an import cannot be renamed with `as`.
"""

import posixpath
import re
from collections import defaultdict

# A module that an entry loads later, with `import()`, may import only from an earlier entry. Each
# file's name has a hash of its text, so two files cannot name each other.
ENTRIES = ("js/dom.js", "js/site.js", "js/table/main.js")
_CSS_IMPORT = re.compile(r'^@import "([^"]+)";', re.MULTILINE)
_JS_IMPORT = re.compile(r'^import (?:\{([^}]*)\} from )?"([^"]+)";\n', re.MULTILINE)


def bundle(files: dict[str, str]) -> dict[str, str]:
    """Takes the text of each .css and .js file by its name, and returns the text to serve."""
    served = dict(files)
    for name, text in files.items():
        if name.endswith(".css") and (paths := _CSS_IMPORT.findall(text)):
            served[name] = "".join(files[_resolve(name, path)] for path in paths)

    # For each module, the entry that holds it. The modules are in the order in which they run.
    holders: dict[str, str] = {}

    def visit(name: str, entry: str, importers: tuple[str, ...]) -> None:
        if name not in holders and name not in importers:
            for _, path in _JS_IMPORT.findall(files[name]):
                visit(_resolve(name, path), entry, (*importers, name))
            holders[name] = entry

    for entry in ENTRIES:
        visit(entry, entry, ())
    for name in [each for each in files if each.endswith(".js")]:
        parts = [each for each, entry in holders.items() if entry == name] or [name]
        served[name] = _join(name, {each: files[each] for each in parts}, holders)
    return served


def _join(name: str, parts: dict[str, str], holders: dict[str, str]) -> str:
    """One module made of the parts. It imports from whichever entry holds what they import."""
    imports: defaultdict[str, set[str]] = defaultdict(set)
    for part, text in parts.items():
        for names, path in _JS_IMPORT.findall(text):
            if (source := _resolve(part, path)) not in parts:
                imports[holders.get(source, source)].update(names.replace(",", " ").split())
    folder = posixpath.dirname(name)
    lines = [
        f'import {{ {", ".join(sorted(names))} }} from "./{posixpath.relpath(source, folder)}";\n'
        for source, names in imports.items()
    ]
    return "".join([*lines, *(_JS_IMPORT.sub("", text) for text in parts.values())])


def _resolve(importer: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))
