import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("leagues", "0001_initial"),
        ("ledger", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="CorpsRules",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("thresholds", models.CharField(default="crp", max_length=20)),
                (
                    "league",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="corps_rules", to="leagues.league"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "corps rules",
            },
        ),
        migrations.CreateModel(
            name="Referee",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=60)),
                ("race_key", models.CharField(max_length=20)),
                ("former_leagues", models.JSONField(default=list)),
                ("xp", models.IntegerField(default=0)),
                ("advances", models.IntegerField(default=0)),
                ("advances_brought", models.IntegerField(default=0)),
                ("skill_keys", models.JSONField(default=list)),
                ("changes", models.JSONField(default=list)),
                ("niggling", models.IntegerField(default=0)),
                ("matches", models.IntegerField(default=0)),
                ("turns", models.IntegerField(default=0)),
                ("turns_near", models.IntegerField(default=0)),
                ("commendations", models.IntegerField(default=0)),
                ("send_offs", models.IntegerField(default=0)),
                ("casualties", models.IntegerField(default=0)),
                ("struck_off", models.BooleanField(default=False)),
                ("dead", models.BooleanField(default=False)),
                ("moved", models.BooleanField(default=False)),
                ("left_at", models.DateTimeField(null=True)),
                (
                    "came_from",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="successor",
                        to="referees.referee",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="referees", to="leagues.league"
                    ),
                ),
            ],
            options={
                "ordering": ["name", "id"],
            },
        ),
        migrations.CreateModel(
            name="Departure",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("released", models.PositiveIntegerField()),
                ("dismissed", models.BooleanField(default=False)),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="ledger.entry"
                    ),
                ),
                (
                    "referee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="departures", to="referees.referee"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "fixture",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="assignment", to="leagues.fixture"
                    ),
                ),
                (
                    "referee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="assignments", to="referees.referee"
                    ),
                ),
            ],
        ),
    ]
