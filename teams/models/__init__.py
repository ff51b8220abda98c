from teams.models.house_rules import HouseRules
from teams.models.reports import TeamSheet
from teams.models.rosters import Player, PlayerQuerySet, Team, stand_in_words

__all__ = ["HouseRules", "Player", "PlayerQuerySet", "Team", "TeamSheet", "stand_in_words"]
