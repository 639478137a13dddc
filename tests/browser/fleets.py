from games.rules.rulesets import RULESETS

_POSITIONS = ("A1H", "D5H", "J2V", "B7V", "G9H", "F1V", "H4H", "A4H", "E8H", "J7H")
RUSSIAN_FLEET = dict(zip(RULESETS["russian"].ships, _POSITIONS, strict=True))
