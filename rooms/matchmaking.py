"""Quick match: a seeker takes the oldest free seat with the same rules, or opens one."""

from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _

from games.hosting.current import require_unpaused
from games.models import GameQuerySet, StoredGame
from games.now import now
from games.rows import rule_columns
from games.rules.game import Game, Person, Rules
from games.rules.refusal import Refusal
from games.storage.locks import advisory_lock
from rooms import commands, fair_play, presence
from rooms.challenges.commands import kept_apart_from

# Seekers pass one at a time, or two could each find nobody, or each take the other's seat.
LOCK = "quick match"


def seek(seeker: Person, rules: Rules) -> Game:
    """Safe to repeat: a seeker whom nobody else awaits gets their own waiting game back."""
    require_unpaused()
    fair_play.require_no_wait(seeker.id)
    with transaction.atomic():
        advisory_lock(LOCK)
        waiting = StoredGame.objects.filter(status="waiting", public=True)
        queue = waiting.filter(**rule_columns(rules)).order_by("created_at")
        own = _first_waiting(queue.filter(player_0=seeker.id))
        others = queue.filter(player_0__is_program=seeker.program)
        others = others.exclude(player_0__in=[seeker.id, *kept_apart_from(seeker.id)])
        others = others.exclude(presence.gone(0)).exclude(pace="own", commitment_0="")
        while other := _first_waiting(others):
            with suppress(Refusal):
                game = commands.join(other.id, seeker).game
                if own and own.is_seeking:
                    commands.forfeit(own.id, seeker.id, "paired_elsewhere")
                return game
            others = others.exclude(pk=other.id)
        if own:
            presence.keep_seeking([own.id])
            return own
        if rules.pace == "own":
            commands.require_room_for_a_fleet(seeker.id)
        return commands.create(seeker, rules, public=True)


def join(game_id: str, person: Person) -> Game:
    """Take a free seat. Whoever accepts a search gives up their own in the same commit."""
    wanted = StoredGame.objects.load(game_id)
    if wanted.end_reason == "moved" and wanted.rematch:
        return join(wanted.rematch, person)
    if not wanted.public:
        return commands.join(game_id, person).game
    seeker = wanted.seats[0].player
    if wanted.status == "waiting" and seeker and seeker.id in kept_apart_from(person.id):
        raise Refusal("forbidden", _("That seat is not open to you. Choose another."))
    with transaction.atomic():
        advisory_lock(LOCK)
        if together := _accepted_first(StoredGame.objects.load(game_id), person):
            return together
        game, seated = commands.join(game_id, person)
        if seated:
            own = StoredGame.objects.seeking().filter(player_0=person.id)
            for own_id in own.values_list("pk", flat=True):
                commands.forfeit(own_id, person.id, "paired_elsewhere")
        return game


def _accepted_first(search: Game, person: Person) -> Game | None:
    """The game that this search was given up for, if that was to play this very person."""
    seeker = search.seats[0].player
    if search.end_reason != "paired_elsewhere" or not seeker:
        return None
    placing = StoredGame.objects.unfinished().filter(status="placing", public=True)
    row = placing.filter(player_0=person.id, player_1=seeker.id).with_players().first()
    return row.as_game() if row else None


def _first_waiting(queue: GameQuerySet) -> Game | None:
    """It stays locked, so nobody else can take its seat."""
    for game_id in queue.values_list("pk", flat=True):
        if (game := commands.run_out(game_id, now()).game).status == "waiting":
            return game
    return None
