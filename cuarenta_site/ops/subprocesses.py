"""Runs `cuarenta`, or one function, in a child process.

Migrations and services use the default database, so work on a copy needs a process of its own.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import Any
from urllib.parse import quote

import django
from django.conf import settings
from django.core.management import CommandError


def run_command(*arguments: str, pass_fds: Sequence[int] = ()) -> None:
    """Runs `cuarenta` at a low priority, so that play is not slowed."""
    code = "import os; os.nice(10); from cuarenta_site.cli import main; main()"
    _run_python(code, arguments, {}, pass_fds=pass_fds)


def call_on_copy(copy: Path, function: Callable[[Any], Any], argument: Any = None) -> Any:
    """Calls the function with an SQLite file as the database. Values travel as JSON."""
    # Without Redis, nothing that happens in the copy reaches the running site's pages.
    variables = {"DATABASE_URL": f"sqlite:///{quote(str(copy.absolute()))}", "REDIS_URL": ""}
    output = _run_python(
        f"from {__name__} import child_main; child_main()",
        [f"{function.__module__}:{function.__name__}"],
        variables,
        input=json.dumps(argument, default=str),
    )
    return json.loads(output)


def child_main() -> None:
    django.setup()
    print(json.dumps(resolve_name(sys.argv[1])(json.load(sys.stdin))))


def _run_python(
    code: str, arguments: Sequence[str], variables: dict[str, str], **options: Any
) -> str:
    # -P keeps a `game` folder in the current directory from hiding ours.
    code = f"import sys; sys.path.insert(0, {str(settings.ASSETS)!r}); {code}"
    done = subprocess.run(
        [sys.executable, "-P", "-c", code, *arguments],
        env=os.environ | variables,
        capture_output=True,
        text=True,
        **options,
    )
    if done.returncode:
        last_line = done.stderr.strip().rpartition("\n")[2].removeprefix("CommandError: ")
        raise CommandError(last_line or f"A child process ended with status {done.returncode}.")
    return str(done.stdout)
