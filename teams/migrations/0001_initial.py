import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("leagues", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Team",
            fields=[
                (
                    "competitor_ptr",
                    models.OneToOneField(
                        auto_created=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        serialize=False,
                        to="leagues.competitor",
                    ),
                ),
                ("edition_key", models.CharField(max_length=20)),
                ("race", models.CharField(max_length=40)),
                ("treasury", models.IntegerField(default=0)),
                ("rerolls", models.IntegerField(default=0)),
                ("fans", models.IntegerField(default=0)),
                ("apothecary", models.BooleanField(default=False)),
            ],
            bases=("leagues.competitor",),
        ),
        migrations.CreateModel(
            name="HouseRules",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("edition_key", models.CharField(default="bb2025", max_length=20)),
                ("tracks_players", models.BooleanField(default=True)),
                ("ban_after", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "league",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="house_rules", to="leagues.league"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "house rules",
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("name", models.CharField(blank=True, max_length=60)),
                ("position_key", models.CharField(max_length=40)),
                ("spp", models.IntegerField(default=0)),
                ("send_offs", models.IntegerField(default=0)),
                ("niggling", models.IntegerField(default=0)),
                ("changes", models.JSONField(default=list)),
                ("learnt", models.JSONField(default=list)),
                ("injured", models.BooleanField(default=False)),
                ("banned", models.BooleanField(default=False)),
                ("dead", models.BooleanField(default=False)),
                ("out_since", models.DateTimeField(null=True)),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="players", to="teams.team"
                    ),
                ),
            ],
            options={
                "ordering": ["team_id", "number"],
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=120)),
                ("phase", models.CharField(default="match", max_length=20)),
                ("act", models.CharField(max_length=20)),
                ("side", models.PositiveSmallIntegerField()),
                ("by", models.CharField(blank=True, max_length=20)),
                ("dice", models.JSONField(default=dict)),
                ("result", models.CharField(blank=True, max_length=20)),
                ("edits", models.PositiveIntegerField(default=0)),
                ("removed", models.BooleanField(default=False)),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="events", to="leagues.report"
                    ),
                ),
                (
                    "culprit",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="teams.player"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="teams.player"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [models.UniqueConstraint(fields=("report", "key"), name="one_event_a_tap")],
            },
        ),
    ]
