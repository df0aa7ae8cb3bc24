from django.db import models


class KeyMark(models.Model):
    """One row, by which the database knows the key that signed its players' cookies."""

    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return "The secret key's mark"
