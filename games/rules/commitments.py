"""The lines that are hashed. Stored games depend on every character of them."""

import hashlib
import re
from datetime import date
from random import Random

from games.rules.board import tidy
from games.rules.fleet import Fleet, fleet_line
from games.rules.i18n import gettext as _
from games.rules.memory import Memory, memory_line
from games.rules.refusal import Refusal


def fleet_commitment(game_id: str, seat: int, fleet: Fleet, salt: str) -> str:
    return _hash(f"fleet {game_id} {seat} {fleet_line(fleet)} {salt}")


def seed_commitment(game_id: str, bot: str | None, seed: str) -> str:
    return _hash(f"seed {game_id} {bot or '-'} {seed}")


def coin_toss(seed: str, commitment_0: str, commitment_1: str) -> int:
    """The seat that fires first."""
    return int(_hash(f"first {seed} {commitment_0} {commitment_1}")[-1], 16) % 2


def bot_randomness(seed: str, shot: int, commitment: str | None = None) -> str:
    """The randomness for the bot's own shot number `shot`, counted from 1.

    A bot that remembers adds its player's commitment, which the host lacks when it picks the seed.
    """
    return _hash(f"bot {seed} {shot} {commitment}" if commitment else f"bot {seed} {shot}")


def memory_seed(game_id: str, memory: Memory, bot_salt: str) -> str:
    """The seed of a bot that remembers, so that the seed's commitment binds its memory too."""
    return _hash(f"memory {game_id} {memory_line(memory)} {bot_salt}")


def host_salt(seed: str) -> str:
    """For such a bot's player who sends none. A free choice of salt would be a choice of luck."""
    return _hash(f"salt {seed}")


def daily_commitment(day: date, fleet: Fleet, salt: str) -> str:
    return _hash(f"daily {day} {fleet_line(fleet)} {salt}")


def daily_seed(day: date, fleet: Fleet) -> str:
    """The bots' seed. It leaves out the salt, or a host could try salts until a bot did well."""
    return _hash(f"daily-seed {day} {fleet_line(fleet)}")


def new_secret(chance: Random) -> str:
    """A salt or a seed. Live games pass a `SystemRandom`."""
    return chance.randbytes(32).hex()


def parse_salt(text: object) -> str:
    salt = tidy(text).lower() if isinstance(text, str) else ""
    if not re.fullmatch("[0-9a-f]{64}", salt):
        raise Refusal("invalid", _("A salt is 32 random bytes, written as 64 hex digits."), "salt")
    return salt


def _hash(line: str) -> str:
    return hashlib.sha256(f"fairwater/1 {line}".encode("ascii")).hexdigest()
