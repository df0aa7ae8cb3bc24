from django.apps import AppConfig


class OpsConfig(AppConfig):
    name = "cuarenta_site.ops"
    # Released databases know this app's migrations and tables by this label.
    label = "keeping"

    def ready(self) -> None:
        from . import revocations

        revocations.connect_signals()
