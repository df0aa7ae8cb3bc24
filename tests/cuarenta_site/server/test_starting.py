"""What an operator is told before the site is up."""

import pytest

from tests.harness.operator import Operator


@pytest.fixture
def cuarenta(tmp_path):
    return Operator(tmp_path).run


def test_the_deployment_check_is_clean(cuarenta):
    done = cuarenta("check", "--deploy", CUARENTA_URL="https://cuarenta.example")
    assert "no issues (2 silenced)" in done.stdout


def test_several_workers_without_redis_are_refused_with_the_reason(cuarenta):
    done = cuarenta("serve", "--workers", "2")
    assert done.returncode == 1
    assert "REDIS_URL" in done.stderr and "would never reach" in done.stderr


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://u:hunter2@localhost/db"),
        ("DATABASE_URL", "postgresql://u:hunter2/#@localhost/db"),
        ("REDIS_URL", "localhost:6379"),
        ("CUARENTA_URL", "cuarenta.example"),
        ("CUARENTA_SMTP_URL", "smtps://ana:hunter2ñ@localhost"),
        ("CUARENTA_SMTP_URL", "smtps://ana:hunter2%C3%B1@localhost"),
        ("CUARENTA_SMTP_URL", "smtps://ñaña:hunter2@localhost"),
        ("CUARENTA_TRUSTED_PROXIES", "localhost"),
    ],
)
def test_a_bad_variable_is_named_in_one_line(cuarenta, name, value):
    done = cuarenta("serve", **{name: value})
    assert done.returncode == 1
    assert name in done.stderr and done.stderr.count("\n") == 1
    assert "hunter2" not in done.stderr
