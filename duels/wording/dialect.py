"""The shared pages speak of teams. In French a team is feminine and a fighter is not, so whole phrases change."""

from leagues.dialect import Dialect

_FRENCH = {
    "Chaque équipe rencontre toutes les autres": "Chacun rencontre tous les autres",
    "deux fois, chez elle": "deux fois, chez lui",
    "Une équipe ne peut pas jouer contre elle-même": "Un combattant ne peut pas s’affronter lui-même",
    "L’une des équipes doit être la vôtre": "L’un des combattants doit être le vôtre",
    "une équipe sans numéro n’est pas qualifiée": "un combattant sans numéro n’est pas qualifié",
    "Les équipes de même numéro, ou sans numéro, sont tirées": "Les combattants de même numéro, ou sans, sont tirés",
    "toutes les équipes sont inscrites": "tous les combattants sont inscrits",
    "les équipes inscrites": "les combattants inscrits",
    "équipes à égalité sont tracées l’une": "combattants à égalité sont tracés l’un",
    "pour celles qu’il laisse": "pour ceux qu’il laisse",
    "elle reçoit un match": "il reçoit un match",
    "une équipe pour la pénaliser, changer son coach ou la": "un combattant pour le pénaliser, changer son coach ou le",
    "aucune équipe n’est venue": "aucun combattant n’est venu",
    "Aucune équipe n’est inscrite": "Aucun combattant n’est inscrit",
    "inscrivent la leur": "inscrivent le leur",
    "Aucune équipe n’est venue": "Aucun combattant n’est venu",
    "Aucune équipe": "Aucun combattant",
    "Une nouvelle équipe": "Un nouveau combattant",
    "la nouvelle équipe": "le nouveau combattant",
    "Nouvelle équipe": "Nouveau combattant",
    "quelle équipe": "quel combattant",
    "de l’équipe": "du combattant",
    "l’équipe": "le combattant",
    "L’équipe": "Le combattant",
    "d’équipe": "de combattant",
    "d’équipes": "de combattants",
    "une équipe": "un combattant",
    "Une équipe": "Un combattant",
    "cette équipe": "ce combattant",
    "Cette équipe": "Ce combattant",
    "équipe": "combattant",
    "équipes": "combattants",
    "Équipe": "Combattant",
    "Équipes": "Combattants",
}
DIALECT: Dialect = {
    "en": {"team": "fighter", "teams": "fighters", "Team": "Fighter", "Teams": "Fighters"},
    "fr": _FRENCH,
}
