"""Making up a report for each game. None types a die, so the server rolls them all at settlement."""

import random
from typing import Any

from chaos.cast import Job
from duels.plugin import DUELS
from teams.plugin import BLOOD_BOWL
from warbands.plugin import MORDHEIM

Json = dict[str, Any]


def _match(job: Job, draft: Json) -> Json:
    sides = [[player["id"] for player in line_up] for line_up in draft["line_ups"]]
    events = []
    for side, players in enumerate(sides):
        events += [{"act": "touchdown", "side": side, "player": scorer} for scorer in random.sample(players, side + 1)]
        events.append({"act": "mvp", "side": side, "player": random.choice(players)})
        victim, culprit = random.choice(players), random.choice(sides[1 - side])
        events.append({"act": "casualty", "side": side, "player": victim, "by": "block", "culprit": culprit})
    return {"fields": {"referee": job.referee, "turns": 32, "turns_near": random.randint(12, 30)}, "events": events}


def _battle(job: Job, draft: Json) -> Json:
    """The captains never fall, so no warband has to stop for a succession."""
    ranks = ([player["id"] for player in line_up if player["name"] != "Captain"] for line_up in draft["line_ups"])
    events = [{"act": "out-of-action", "warrior": random.choice(rank)} for rank in ranks if rank]
    return {"fields": {"won_by": random.randint(0, 1)}, "events": events}


def _bout(job: Job, draft: Json) -> Json:
    wounds = {f"life_{side}": random.randint(24, 28) for side in (0, 1)}
    return {"fields": {"won_by": random.randint(0, 1), "ending": "yield", **wounds}}


def make_up(job: Job, draft: Json) -> Json:
    write = {BLOOD_BOWL: _match, MORDHEIM: _battle, DUELS: _bout}[job.game]
    return write(job, draft) | {"played_at": job.played_at.isoformat()}
