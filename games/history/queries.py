"""The query strings of history."""

from typing import get_args

from games.api.fields import ChoiceField, IdField, TextField
from games.api.query import LimitField, PlayerIdField, QueryFlagField, QuerySerializer
from games.history.cursors import parse_cursor
from games.history.export import FORMATS
from games.history.headings import PARTIES
from games.history.search import ANY, MAX_PAGE_SIZE, PAGE_SIZE
from games.history.statistics import LEADERS
from games.history.times import parse_time
from games.levels import LEVELS
from games.rules.outcome import Ending
from games.rules.rulesets import RULESETS


class FilterQuery(QuerySerializer):
    player = PlayerIdField(help_text="Games in which this player had a seat.")
    versus = PlayerIdField(help_text="With `player`, the games between the two.")
    bot = ChoiceField(LEVELS, required=False, help_text="Games against any version of this level.")
    winner = PlayerIdField(help_text="Games that this player won.")
    loser = PlayerIdField(help_text="Games that this player lost.")
    ending = ChoiceField(get_args(Ending), required=False, help_text="Games that ended this way.")
    ruleset = ChoiceField([*RULESETS, ANY], required=False, help_text="`any` unless told.")
    rated = QueryFlagField(
        required=False, help_text="Games that finished under release 1.0 match neither value."
    )
    tournament = IdField(
        example=None, required=False, help_text="This tournament's games. Unlisted ones too."
    )
    between = ChoiceField(
        PARTIES,
        required=False,
        help_text="Games of two `people`, two `programs`, one of each, or against a house `bot`.",
    )
    order = ChoiceField(
        ["newest", "oldest"],
        required=False,
        help_text="Which finished first. `newest` unless told.",
    )
    since = TextField(
        parse_time,
        required=False,
        help_text="Finished at or after `2026-12-25T10:00:00Z`. A date is its midnight in UTC.",
    )
    until = TextField(parse_time, required=False, help_text="Finished before.")
    limit = LimitField(
        MAX_PAGE_SIZE, help_text=f"The most games to return. A page has {PAGE_SIZE} unless told."
    )
    cursor = TextField(parse_cursor, required=False, help_text="From the last page's `next`.")


class ListQuery(FilterQuery):
    status = ChoiceField(
        ["finished", "open"],
        required=False,
        help_text="`open` lists unfinished games instead: public ones and your own.",
    )


class ExportQuery(FilterQuery):
    format = ChoiceField(
        list(FORMATS),
        required=False,
        help_text="`csv` has a row a game, and `shots` a row a shot. "
        "`Accept: text/csv` also asks for `csv`.",
    )
    bom = QueryFlagField(required=False, help_text="Begins CSV with a byte order mark, for Excel.")
    status = ChoiceField(["finished"], required=False, help_text="Only these are exported.")


class LeaderboardQuery(QuerySerializer):
    limit = LimitField(LEADERS, help_text="The most to return.")
    program = QueryFlagField(required=False, help_text="True for programs instead of people.")


class PlayersQuery(QuerySerializer):
    name = TextField(
        example="Captain Ada", required=False, help_text="An account's name, in any letter case."
    )
    changed_since = TextField(
        parse_time, required=False, help_text="Instead: who was renamed or deleted since this time."
    )
    cursor = TextField(parse_cursor, required=False, help_text="From the last page's `next`.")
