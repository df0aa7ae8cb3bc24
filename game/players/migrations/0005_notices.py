from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0004_keep_own_names"),
    ]

    operations = [
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("to", models.UUIDField()),
                ("about", models.UUIDField(help_text="the player whom it names", null=True)),
                ("topic", models.CharField(db_index=True, max_length=64)),
                (
                    "text",
                    models.CharField(
                        help_text="in English, translated when it is shown", max_length=200
                    ),
                ),
                ("values", models.JSONField(default=dict)),
                ("label", models.CharField(help_text="of its link", max_length=60)),
                ("path", models.CharField(max_length=200)),
                ("standing", models.CharField(blank=True, max_length=200)),
                ("expires_at", models.DateTimeField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("to", "topic"), name="one_notice_a_topic")
                ],
            },
        ),
    ]
