from django.apps import AppConfig


class WhistlebookConfig(AppConfig):
    name = "whistlebook"

    def ready(self) -> None:
        """The first game is the one that a new league has unless its founder picks another."""
        from duels import plugin as duels
        from leagues.display.journal import Field, register_form, register_journal
        from leagues.plugins import register_game
        from warbands import plugin as mordheim
        from whistlebook import blood_bowl

        for plugin in (blood_bowl, mordheim, duels):
            register_game(plugin.GAME, plugin.SETTLEMENT, plugin.PARTS)
            for form in plugin.PARTS.rules_forms:
                register_form(form)
            register_journal({}, **{switch.key: Field(switch.label) for switch in plugin.GAME.switches})
