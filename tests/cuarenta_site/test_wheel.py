import doctest
import subprocess
import sys
import zipfile

import httpx

from tests.harness.server import ROOT, Server


def test_the_readme_example_runs():
    result = doctest.testfile(str(ROOT / "README.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 3) == (0, True)


def test_a_wheel_serves_from_any_folder_with_templates_static_files_and_spanish(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        assert any(name.startswith("game/bots/weights/") for name in wheel.namelist())
        assert "game/puzzles/puzzles.tsv" in wheel.namelist()

    with Server(from_nothing=True, PYTHONPATH=str(tmp_path / "site")) as server:
        where = "import game; print(game.__file__)"
        assert server.python(where).startswith(str(tmp_path))
        with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as browser:
            page = browser.get("/", headers={"Accept-Language": "es"}).text
            assert "El juego de naipes del Ecuador" in page
            deck = page.partition('<use href="')[2].partition("#")[0]
            assert "<symbol" in browser.get(deck).text
