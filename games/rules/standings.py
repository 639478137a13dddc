"""A tournament's standings, from its results. The site and the verifier both use this."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from games.rules.endings import MIN_SHOTS_FOR_RESULT

# A tournament keeps the rules that it finished under. Those of 1 count every result, rank every
# player, and put no game above a game lost.
SCORING = 2
ABSENCES = ("no_show", "left", "removed", "banned", "deleted")
INTERVENTIONS = ("removed", "stopped")

# One who is `away` has missed two games in a row. Like one who has `left`, they may join again.
State = Literal["active", "away", "left", "removed"]
NoRank = Literal["bot", "removed", "left_early", "organiser"]


class Terms(NamedTuple):
    games_per_pair: int | None  # None in an arena
    organiser: str
    intervened: bool = False  # once it had started, the organiser stopped it or changed its field
    while_pairing: bool = False  # and did so in an arena that had time left
    scoring: int = SCORING


class Entry(NamedTuple):
    key: str  # a player's id, or a house bot's version
    bot: bool = False
    state: State = "active"


class Result(NamedTuple):
    """Both entrants may lose. If neither does, the game was cancelled."""

    game: str | None  # None if it never began
    entrants: tuple[str, str]
    winner: str | None
    losers: tuple[str, ...]
    reason: str | None = None  # a game's `end_reason`
    played: bool = True


class Side(NamedTuple):
    """A result as one entrant had it."""

    entrant: str
    opponent: str | None  # None in an arena, whose tally so stays as small as its field
    won: bool
    lost: bool
    played: bool
    cut_short: bool  # by a stop or a removal


Tally = Counter[Side]


class Score(NamedTuple):
    wins: int = 0
    losses: int = 0


class Standing(NamedTuple):
    entry: Entry
    rank: int | None
    no_rank: NoRank | None
    wins: int
    losses: int
    wins_against: Counter[str | None]


def was_played(shots: int, reason: str | None) -> bool:
    """For a game with a result. One that an absence ended at its start was not."""
    return shots >= MIN_SHOTS_FOR_RESULT or reason not in ABSENCES


def tally_of(terms: Terms, results: Iterable[Result]) -> Tally:
    """All that the standings need of these results. The tallies of two lists add up."""
    return Counter(
        Side(
            entrant,
            opponent if terms.games_per_pair else None,
            entrant == result.winner,
            entrant in result.losers,
            result.played,
            result.reason in INTERVENTIONS,
        )
        for result in results
        for entrant, opponent in (result.entrants, result.entrants[::-1])
    )


def scores_of(tally: Tally) -> defaultdict[str, Score]:
    scores: defaultdict[str, Score] = defaultdict(Score)
    for side, count in tally.items():
        wins, losses = scores[side.entrant]
        scores[side.entrant] = Score(wins + side.won * count, losses + side.lost * count)
    return scores


def standings(terms: Terms, entries: Sequence[Entry], tally: Tally) -> list[Standing]:
    """Best first, then the players with no rank, then the house bots. Equals keep their order."""
    leavers = early_leavers(terms, entries, tally)
    counted = _without(tally, leavers)
    scores, beaten = scores_of(counted), _wins_against(counted)
    no_rank = {entry.key: _why_no_rank(terms, entry, leavers) for entry in entries}

    def rank() -> dict[str, int]:
        return _ranks(terms, [key for key, why in no_rank.items() if not why], scores, beaten)

    ranks = rank()
    own = ranks.get(terms.organiser)
    if own and terms.intervened and own < _lowest_place(terms, entries, tally, leavers):
        no_rank[terms.organiser] = "organiser"
        ranks = rank()
    rows = [
        Standing(each, ranks.get(each.key), no_rank[each.key], *scores[each.key], beaten[each.key])
        for each in entries
    ]
    return sorted(rows, key=lambda row: (row.entry.bot, not row.rank, row.rank or -row.wins))


def early_leavers(terms: Terms, entries: Sequence[Entry], tally: Tally) -> set[str]:
    """Those who are gone from a round robin with under half of their games played."""
    if not terms.games_per_pair or terms.scoring < 2:
        return set()
    played = Counter[str]()
    for side, count in tally.items():
        played[side.entrant] += side.played * count
    return {
        entry.key
        for entry in entries
        # Someone who never came at all loses to everybody alike, and so decides nothing.
        if entry.state in ("left", "removed") or (entry.state == "away" and played[entry.key])
        if 2 * played[entry.key] < _games_due(terms.games_per_pair, entry, entries)
    }


def counts(result: Result, leavers: set[str]) -> bool:
    return bool(result.losers) and leavers.isdisjoint(result.entrants)


def _why_no_rank(terms: Terms, entry: Entry, leavers: set[str]) -> NoRank | None:
    if entry.bot:
        return "bot"
    if entry.state == "removed" and terms.scoring >= 2:
        return "removed"
    return "left_early" if entry.key in leavers else None


def _ranks(
    terms: Terms, keys: list[str], scores: dict[str, Score], beaten: dict[str, Counter[str | None]]
) -> dict[str, int]:
    """By score, then by wins among those who are level. Equals share a rank."""
    level: dict[Score, set[str]] = defaultdict(set)
    for key in keys:
        level[scores[key]].add(key)
    orders = {
        key: (*_order(terms, score), -sum(n for rival, n in beaten[key].items() if rival in group))
        for score, group in level.items()
        for key in group
    }
    places: dict[tuple[int, ...], int] = {}
    for place, order in enumerate(sorted(orders.values()), 1):
        places.setdefault(order, place)
    return {key: places[order] for key, order in orders.items()}


def _order(terms: Terms, score: Score) -> tuple[int, bool, int]:
    """The lower, the better."""
    idle = not terms.games_per_pair and terms.scoring >= 2 and score == Score()
    return -score.wins, idle, score.losses


def _lowest_place(terms: Terms, entries: Sequence[Entry], tally: Tally, leavers: set[str]) -> int:
    """Where the organiser would stand if every game now in doubt were to go against them."""
    if terms.while_pairing:  # there is no telling which games would have been played
        return sum(not entry.bot for entry in entries)
    # Whoever left early of their own accord would be out in any case.
    touched = {side.entrant for side in tally if side.cut_short and not side.lost}
    field = [e for e in entries if e.key not in leavers - touched or e.state == "removed"]
    sure = Counter({side: n for side, n in _without(tally, leavers).items() if not side.cut_short})
    scores, beaten = scores_of(sure), _wins_against(sure)
    in_doubt = Counter[str]()
    if terms.games_per_pair:
        for each in field:
            due = _games_due(terms.games_per_pair, each, field)
            in_doubt[each.key] = due - sum(scores[each.key])
    else:
        for side, count in tally.items():
            in_doubt[side.entrant] += side.cut_short * count

    def at_best(key: str) -> tuple[int, bool, int]:
        return _order(terms, Score(scores[key].wins + in_doubt[key], scores[key].losses))

    def at_worst(key: str) -> tuple[int, bool, int]:
        return _order(terms, Score(scores[key].wins, scores[key].losses + in_doubt[key]))

    own = at_worst(terms.organiser)
    rivals = [each.key for each in field if not each.bot and each.key != terms.organiser]
    level = [key for key in rivals if at_best(key) <= own <= at_worst(key)]
    wins_ties = all(beaten[terms.organiser][key] >= (terms.games_per_pair or 0) for key in level)
    return 1 + sum(at_best(key) < own or (key in level and not wins_ties) for key in rivals)


def _games_due(games_per_pair: int, entry: Entry, entries: Sequence[Entry]) -> int:
    """House bots do not meet."""
    return games_per_pair * sum(each != entry and not (each.bot and entry.bot) for each in entries)


def _without(tally: Tally, keys: set[str]) -> Tally:
    return Counter({side: n for side, n in tally.items() if keys.isdisjoint(side[:2])})


def _wins_against(tally: Tally) -> defaultdict[str, Counter[str | None]]:
    wins: defaultdict[str, Counter[str | None]] = defaultdict(Counter)
    for side, count in tally.items():
        wins[side.entrant][side.opponent] += side.won * count
    return wins
