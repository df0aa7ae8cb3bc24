import json
import shutil
from pathlib import Path

import pytest

from tests.harness.operator import Operator

STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture(scope="session")
def _lived_in(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lived-in")
    shutil.copy(STORED / "1.1.sqlite3", folder / "cuarenta.sqlite3")
    (folder / "secret_key").write_text(json.loads((STORED / "1.1.json").read_bytes())["secret_key"])
    Operator(folder).asks(
        "from django.core.management import call_command; call_command('migrate', verbosity=0)\n"
        "from cuarenta_site.ops import keys; keys.mark(keys.current())"
    )
    return folder


@pytest.fixture
def site(_lived_in, tmp_path):
    """The operator of a site that people have played on, and that is not running."""
    return Operator(shutil.copytree(_lived_in, tmp_path / "data"))
