import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("leagues", "0006_approvals"),
    ]

    operations = [
        migrations.CreateModel(
            name="Warband",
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
                ("faction_key", models.CharField(max_length=20)),
                ("record", models.JSONField(default=dict)),
            ],
            bases=("leagues.competitor",),
        ),
        migrations.CreateModel(
            name="CampaignRules",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("adds_absences", models.BooleanField(default=False)),
                ("one_pit_roll", models.BooleanField(default=False)),
                (
                    "league",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="campaign_rules", to="leagues.league"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "campaign rules",
            },
        ),
        migrations.CreateModel(
            name="Warrior",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(blank=True, max_length=60)),
                ("profile_key", models.CharField(max_length=30)),
                ("number", models.PositiveSmallIntegerField(default=1)),
                ("record", models.JSONField(default=dict)),
                ("held_by", models.BigIntegerField(db_index=True, default=0)),
                (
                    "warband",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="warriors", to="warbands.warband"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Offer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("captivity", models.CharField(max_length=40)),
                ("price", models.PositiveIntegerField(default=0)),
                (
                    "captive",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="offer", to="warbands.warrior"
                    ),
                ),
                (
                    "in_exchange",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="warbands.warrior"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sitting",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("occasion", models.CharField(max_length=100)),
                ("answers", models.JSONField(default=dict)),
                (
                    "warband",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sittings", to="warbands.warband"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("warband", "occasion"), name="one_sitting")],
            },
        ),
    ]
