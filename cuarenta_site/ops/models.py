import uuid

from django.db import models


class KeyMark(models.Model):
    """A single row with a hash of the secret key that signed the players' cookies."""

    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return "The secret key's hash"


class Revocation(models.Model):
    """A note that something was deleted or replaced, so that a restore does not bring it back.

    It holds no name and no secret. See revocations.py.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    kind = models.CharField(max_length=64)
    lookup = models.JSONField(help_text="filter arguments that find the row in any backup")

    def __str__(self) -> str:
        return self.kind
