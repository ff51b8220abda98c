from leagues.services.leagues import save_settings
from tests.support.world import fresh


def set_thresholds(world, key):
    """Change the league's XP table, as its settings page does."""
    league = fresh(world.league)
    league.corps_rules.thresholds = key
    save_settings(world.boss, league, [league.house_rules, league.corps_rules])
