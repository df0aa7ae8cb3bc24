from uuid import UUID

from django.conf import settings
from django.db import models
from django.utils import timezone

from game.players.models import Player
from game.players.names import MAX_NAME, folded
from game.players.profanity import is_obscene


class AccountManager(models.Manager["Account"]):
    def for_player(self, player_id: UUID) -> "Account | None":
        return self.filter(player=player_id).select_related("user").first()

    def by_username(self, username: str) -> "Account | None":
        """Ignores case and accents, and accounts that an operator has deactivated."""
        found = self.filter(user__username=folded(username), user__is_active=True)
        return found.select_related("user", "player").first()


class Account(models.Model):
    """A player's optional login. Its `User` holds the password and the email address."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="account")
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="account")
    username = models.CharField(max_length=MAX_NAME, help_text="as it was typed")
    recovery = models.CharField(max_length=64, help_text="the hash of the recovery code")
    recovery_made_at = models.DateTimeField()
    hidden = models.BooleanField(default=False, help_text="an operator has hidden the username")

    objects = AccountManager()

    class Meta:
        db_table = "players_account"

    def __str__(self) -> str:
        return self.username

    @property
    def public_name(self) -> str:
        """The username, or "" if strangers must not read it."""
        return "" if self.hidden or is_obscene(self.username) else self.username

    @property
    def has_public_profile(self) -> bool:
        return bool(self.public_name) and not self.player.barred

    def set_email(self, email: str) -> None:
        self.user.email = email
        self.user.save(update_fields=["email"])


class OutgoingMail(models.Model):
    """A mail that is waiting to be sent. The row is deleted once it is sent or given up."""

    account = models.ForeignKey(Account, models.CASCADE, null=True, related_name="+")
    to = models.EmailField(blank=True)
    subject = models.CharField(max_length=200)
    body = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, help_text="of the next attempt")

    def __str__(self) -> str:
        return self.subject
