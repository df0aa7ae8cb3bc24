import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0003_keep_shown_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="circle",
            name="language",
            field=models.CharField(blank=True, help_text="of its link's preview", max_length=8),
        ),
        migrations.CreateModel(
            name="FormerLink",
            fields=[
                ("code", models.CharField(max_length=14, primary_key=True, serialize=False)),
                (
                    "circle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_links",
                        to="daily.circle",
                    ),
                ),
            ],
        ),
    ]
