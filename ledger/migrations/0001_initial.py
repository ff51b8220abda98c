import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import ledger.clock


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("leagues", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("subject_type", models.CharField(max_length=20)),
                ("subject_id", models.BigIntegerField()),
                ("kind", models.CharField(max_length=40)),
                ("amount", models.IntegerField(default=0)),
                ("data", models.JSONField(default=dict)),
                ("dice", models.JSONField(default=list)),
                ("result_typed", models.BooleanField(default=False)),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("report", "Match report"),
                            ("creation", "Creation"),
                            ("decision", "Decision"),
                            ("move", "Move between leagues"),
                            ("adjustment", "Manual adjustment"),
                        ],
                        max_length=20,
                    ),
                ),
                ("step", models.CharField(blank=True, max_length=20)),
                ("reason", models.TextField(blank=True)),
                ("happened_at", models.DateTimeField(default=ledger.clock.now)),
                ("posted_at", models.DateTimeField(default=ledger.clock.now)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="leagues.league"
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="entries",
                        to="leagues.revision",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "ordering": ["id"],
                "indexes": [models.Index(fields=["subject_type", "subject_id"], name="ledger_entr_subject_de49b5_idx")],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("cause", "adjustment"), ("reason", ""), _negated=True),
                        name="adjustment_has_reason",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("cause", "report"), ("revision__isnull", True), _negated=True),
                        name="report_has_revision",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Roll",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("occasion", models.CharField(max_length=100)),
                ("question", models.CharField(max_length=40)),
                ("die", models.CharField(max_length=8)),
                ("value", models.PositiveSmallIntegerField()),
                ("rolled_at", models.DateTimeField(default=ledger.clock.now)),
                (
                    "fixture",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="rolls",
                        to="leagues.fixture",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rolls", to="leagues.league"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("league", "occasion", "question", "die"), name="one_roll")
                ],
            },
        ),
    ]
