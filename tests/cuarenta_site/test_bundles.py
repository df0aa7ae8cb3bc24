import re
from collections import Counter
from pathlib import Path

import pytest

from cuarenta_site.server.bundles import ENTRIES, bundle

STATIC = Path(__file__).parents[2] / "static"
SOURCES = {
    path.relative_to(STATIC).as_posix(): path.read_text("utf-8")
    for path in [*STATIC.glob("css/*.css"), *STATIC.glob("js/**/*.js")]
}
DECLARED = re.compile(r"^(?:export )?(?:async )?(?:function|class|const|let) (\w+)", re.MULTILINE)


def test_modules_are_joined_in_the_order_that_they_run_and_each_runs_once():
    served = bundle(
        {
            "js/dom.js": "export const find = 1, get = 2;\n",
            "js/storage.js": "export const store = 1;\n",
            "js/site.js": 'import { store } from "./storage.js";\nsite();\n',
            "js/table/a.js": 'import { get } from "../dom.js";\nexport const a = 1;\n',
            "js/table/b.js": 'import {\n  find,\n} from "../dom.js";\nimport "./a.js";\nb();\n',
            "js/table/main.js": 'import "./b.js";\nimport { a } from "./a.js";\nmain();\n',
            "js/learn/lesson.js": 'import { a } from "../table/a.js";\nlesson();\n',
        }
    )
    assert served["js/site.js"] == "export const store = 1;\nsite();\n"
    assert served["js/table/main.js"] == (
        'import { find, get } from "./../dom.js";\nexport const a = 1;\nb();\nmain();\n'
    )
    assert served["js/learn/lesson.js"] == 'import { a } from "./../table/main.js";\nlesson();\n'


def test_a_style_sheet_is_replaced_by_what_it_imports():
    served = bundle(SOURCES)
    parts = (SOURCES[f"css/{name}.css"] for name in ("base", "controls", "cards"))
    assert served["css/site.css"] == "".join(parts)
    assert not [name for name, text in served.items() if "@import" in text]


@pytest.mark.parametrize("entry", ENTRIES)
def test_the_modules_of_an_entry_have_no_top_level_name_in_common(entry):
    text = bundle(SOURCES)[entry]
    imported = re.findall(r"\w+", " ".join(re.findall(r"^import \{(.*)\}", text, re.MULTILINE)))
    names = Counter(DECLARED.findall(text) + imported)
    assert [name for name, count in names.items() if count > 1 or name == "as"] == []
