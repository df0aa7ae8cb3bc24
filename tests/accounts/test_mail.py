import re
import ssl
import subprocess
from contextlib import contextmanager
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from cuarenta_site.settings.backends import mail_server
from game.accounts import emails
from game.accounts.jobs import SendMailJob
from game.accounts.models import OutgoingMail
from tests.harness.factories import deal
from tests.harness.server import free_port
from tests.players.helpers import PASSWORD, delete, matches_of, recovery_code, sign_up

SETTINGS = ("HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_SSL", "USE_TLS")


class Inbox:
    def __init__(self):
        self.received = []

    async def handle_DATA(self, server, session, envelope):
        body = message_from_bytes(envelope.content, policy=policy.default).get_content()
        self.received.append((envelope.rcpt_tos, re.search(r"http://testserver(\S+)", body)[1]))
        return "250 OK"

    def read(self):
        """Lets the job send what is due. Returns the recipients and the link of each mail."""
        while SendMailJob().step() == 0:
            pass
        return self.received


@contextmanager
def smtp_server(settings, url="smtp://", **options):
    inbox = Inbox()
    server = Controller(
        inbox, "127.0.0.1", free_port(), server_hostname="localhost", ready_timeout=60, **options
    )
    server.start()
    settings.SENDS_MAIL = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    for name, value in zip(SETTINGS, mail_server(f"{url}127.0.0.1:{server.port}"), strict=True):
        setattr(settings, f"EMAIL_{name}", value)
    try:
        yield inbox
    finally:
        server.stop()


@pytest.fixture
def inbox(settings):
    with smtp_server(settings) as inbox:
        yield inbox


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """A self-signed certificate for 127.0.0.1, with its key in the same file."""
    path = tmp_path_factory.mktemp("tls") / "server.pem"
    command = "openssl req -x509 -newkey ed25519 -nodes -days 2 -subj /CN=mail"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "-", "-out", "-"]
    path.write_bytes(subprocess.check_output([*command.split(), *names]))
    return path


def add_address(player, address="ana@example.com"):
    return player.post("/account/address/", {"present": PASSWORD, "email": address})


def test_a_confirmed_address_resets_the_password_once(ana, inbox):
    code = deal(ana, 1)
    sign_up(ana)
    add_address(ana)
    phone = Client()
    phone.post("/account/reset/", {"who": "ana77"})
    ((recipients, confirmation),) = inbox.read()
    assert recipients == ["ana@example.com"]
    phone.post(confirmation)
    phone.post("/account/reset/", {"who": " ANA@example.com"})
    link = inbox.read()[1][1]
    assert recovery_code(phone.post(link, {"password": "un trigal entero"}))
    assert (matches_of(phone), matches_of(ana)) == ({code}, set())
    assert Client().post(link, {"password": PASSWORD}).status_code == 404
    assert not OutgoingMail.objects.exists()


def test_no_spelling_and_no_other_account_gets_an_address_more_mail(ana, luis, inbox, settings):
    sign_up(ana)
    sign_up(luis, "Luis")
    User.objects.update(email="ana@example.com")
    settings.RATE_LIMITS = True
    for who in ("ana77", "ána77", "àna77", "luis", "ana@example.com") * 2:
        assert Client().post("/account/reset/", {"who": who}).status_code in (302, 429)
    assert len(inbox.read()) == emails.PER_HOUR
    for player in (ana, luis) * 3:
        add_address(player, "rosa@example.com")
    assert len(inbox.read()) == 2 * emails.PER_HOUR


def test_known_and_unknown_addresses_get_the_same_answer_for_the_same_work(ana, inbox):
    sign_up(ana)
    User.objects.update(email="ana@example.com")

    def ask(who):
        with CaptureQueriesContext(connection) as queries:
            response = (browser := Client()).post("/account/reset/", {"who": who})
        work = [query["sql"].split()[0] for query in queries]
        return work, response.url, "is on its way" in browser.get(response.url).text

    assert ask("ana@example.com") == ask("nadie@example.com")
    assert inbox.received == []
    assert [recipients for recipients, _ in inbox.read()] == [["ana@example.com"]]


def test_mail_is_sent_when_the_mail_server_is_back(ana, inbox, settings, caplog):
    sign_up(ana)
    port, settings.EMAIL_PORT = settings.EMAIL_PORT, free_port()
    assert add_address(ana).status_code == 302
    assert inbox.read() == []
    assert "will be tried again: ConnectionRefusedError" in caplog.text
    settings.EMAIL_PORT = port
    assert inbox.read() == []
    OutgoingMail.objects.update(due_at=timezone.now())
    assert len(inbox.read()) == 1


def test_mail_whose_link_is_about_to_expire_is_dropped(ana, inbox):
    sign_up(ana)
    add_address(ana)
    OutgoingMail.objects.update(created_at=timezone.now() - timedelta(minutes=31))
    assert inbox.read() == []
    assert not OutgoingMail.objects.exists()


def test_a_deleted_player_gets_no_mail(ana, inbox):
    sign_up(ana)
    add_address(ana)
    delete(ana)
    assert inbox.read() == []


@pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS", "ignore:Session.login")
@pytest.mark.parametrize("is_trusted", [True, False])
@pytest.mark.parametrize("scheme", ["smtps", "smtp+tls"])
def test_the_password_and_the_mail_go_only_to_a_trusted_tls_server(
    ana, settings, monkeypatch, certificate, scheme, is_trusted
):
    logins = []

    def authenticator(server, session, envelope, mechanism, login):
        logins.append((login.login, login.password))
        return AuthResult(success=True)

    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate)
    options = {"tls_context": tls, "require_starttls": True}
    if scheme == "smtps":
        # aiosmtpd counts only STARTTLS as TLS.
        options = {"ssl_context": tls, "auth_require_tls": False}
    if is_trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    url = f"{scheme}://ana%40example.com:p%2Fss%3A1@"
    with smtp_server(
        settings, url, authenticator=authenticator, auth_required=True, **options
    ) as inbox:
        sign_up(ana)
        add_address(ana)
        assert len(inbox.read()) == is_trusted
    assert logins == [(b"ana@example.com", b"p/ss:1")] * is_trusted


def test_without_a_mail_server_no_address_is_asked_for(ana):
    sign_up(ana)
    assert "Mail address" not in ana.read("/account/")
    assert ana.get("/account/reset/").status_code == 404
