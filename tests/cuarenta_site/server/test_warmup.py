from django.template import engines

from cuarenta_site.server import warmup
from tests.harness.factories import advance, deal


def test_a_new_worker_leads_to_a_table_without_compiling(ana, luis, rosa, monkeypatch):
    code, environment = advance(deal(ana, luis), 3).code, engines["jinja2"].env
    environment.cache.clear()
    monkeypatch.setattr(warmup.gc, "freeze", lambda: None)
    monkeypatch.setattr(warmup.gc, "set_threshold", lambda *_: None)
    warmup.warm_up()
    monkeypatch.setattr(environment, "compile", None)
    assert 'data-ply="3"' in ana.read(f"/t/{code}/?since=0", headers={"HX-Request": "true"})
    assert 'data-ply="3"' in ana.read(f"/t/{code}/")
    assert code in ana.read("/")
    assert 'action="/invite/"' in rosa.read("/invite/")
    rosa.post("/seek/", name="Rosa", seats=2)
    assert "Looking for rivals" in rosa.read("/seek/")
