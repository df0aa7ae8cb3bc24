from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "game.accounts"

    def ready(self) -> None:
        from game.players.player_data import HANDLERS

        from .player_data import AccountData

        HANDLERS.append(AccountData())
