from django.template import engines

from cuarenta_site.serving import warming
from tests.harness.cast import advance, deal


def test_a_new_worker_sends_its_first_table_without_compiling(ana, luis, monkeypatch):
    code, environment = advance(deal(ana, luis), 3).code, engines["jinja2"].env
    environment.cache.clear()
    monkeypatch.setattr(warming.gc, "freeze", lambda: None)
    monkeypatch.setattr(warming.gc, "set_threshold", lambda *_: None)
    warming.warm_up()
    monkeypatch.setattr(environment, "compile", None)
    assert 'data-ply="3"' in ana.read(f"/t/{code}/?since=0", headers={"HX-Request": "true"})
