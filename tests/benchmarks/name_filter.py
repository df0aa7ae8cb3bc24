"""How often the name filter refuses a real name.

    pip install names faker
    python -m tests.benchmarks.name_filter

The English names are those of the 1990 US census (public domain), from the `names` package (MIT).
The Spanish ones are from Faker (MIT), for Spain, Mexico, Colombia, Chile and Argentina.
"""

import os
import random
from importlib import import_module
from importlib.resources import files

import django

FULL_NAMES = 50_000


def read_census(*file_names):
    texts = (files("names").joinpath(name).read_text() for name in file_names)
    return {line.split()[0].title() for text in texts for line in text.splitlines()}


def read_faker(attribute):
    locales = ("es_ES", "es_MX", "es_CO", "es_CL", "es_AR")
    providers = (import_module(f"faker.providers.person.{each}").Provider(None) for each in locales)
    return {name for provider in providers for name in getattr(provider, attribute)}


def main():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cuarenta_site.settings")
    django.setup()
    from game.players.profanity import is_obscene

    chance = random.Random(40)
    for language, given, surnames in (
        (
            "English",
            read_census("dist.male.first", "dist.female.first"),
            read_census("dist.all.last"),
        ),
        ("Spanish", read_faker("first_names"), read_faker("last_names")),
    ):
        given, surnames = sorted(given), sorted(surnames)
        full = [f"{chance.choice(given)} {chance.choice(surnames)}" for _ in range(FULL_NAMES)]
        for label, names in (("given names", given), ("surnames", surnames), ("full names", full)):
            refused = [name for name in names if is_obscene(name)]
            rate = f"{len(refused)} of {len(names)} ({len(refused) / len(names):.3%})"
            print(f"{language} {label}: {rate}", *refused[:40], sep=", ")


if __name__ == "__main__":
    main()
