from tests.daily.conftest import travel  # noqa: F401
