"""A pytest plugin for the run on PostgreSQL: it leaves out tests that never open the database."""


def pytest_collection_modifyitems(config, items):
    def opens_it(item):
        fixtures = {"db", "transactional_db"}.intersection(item.fixturenames)
        return fixtures or item.get_closest_marker("django_db")

    config.hook.pytest_deselected(items=[item for item in items if not opens_it(item)])
    items[:] = filter(opens_it, items)
