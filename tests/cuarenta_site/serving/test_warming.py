from django.template import engines

from cuarenta_site.serving import warming
from tests.harness.cast import advance, deal


def test_a_new_worker_leads_to_a_table_without_compiling(ana, luis, rosa, monkeypatch):
    code, environment = advance(deal(ana, luis), 3).code, engines["jinja2"].env
    environment.cache.clear()
    monkeypatch.setattr(warming.gc, "freeze", lambda: None)
    monkeypatch.setattr(warming.gc, "set_threshold", lambda *_: None)
    warming.warm_up()
    monkeypatch.setattr(environment, "compile", None)
    assert 'data-ply="3"' in ana.read(f"/t/{code}/?since=0", headers={"HX-Request": "true"})
    assert 'data-ply="3"' in ana.read(f"/t/{code}/")
    assert code in ana.read("/")
    assert 'action="/invite/"' in rosa.read("/invite/")
    rosa.post("/seek/", name="Rosa", seats=2)
    assert "Looking for rivals" in rosa.read("/seek/")
