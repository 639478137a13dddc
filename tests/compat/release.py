"""Reading what release 1.0 left behind, and playing on from it."""

import gzip
import json
from pathlib import Path

from games.rules.board import SQUARE_NAMES
from tests.support.client import FLEETS, hull_of

FOLDER = Path(__file__).with_name("release_1_0")


def unpacked(name):
    return gzip.decompress((FOLDER / name).read_bytes())


def json_lines(name):
    return [json.loads(line) for line in unpacked(name).splitlines()]


def old_fields(new, old):
    """`new` without the fields that `old` lacks, at any depth."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: old_fields(new[key], old[key]) for key in old if key in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return [old_fields(*pair) for pair in zip(new, old, strict=True)]
    return new


def without_now(value):
    if isinstance(value, dict):
        return {key: without_now(each) for key, each in value.items() if key != "now"}
    return [without_now(each) for each in value] if isinstance(value, list) else value


def play_to_the_end(players, path):
    """From placement onwards, with one player or two. Returns the record."""
    targets = [SQUARE_NAMES, SQUARE_NAMES]
    for seat, player in enumerate(players):
        fleet = player.get(path)["seats"][seat]["fleet"] or FLEETS[seat]
        game = player.post(path + "fleet/", fleet=fleet)
        targets[1 - seat] = hull_of(fleet)
    while (seat := game["turn"]) is not None:
        if seat == len(players):
            game = players[0].until(path, lambda game: game["turn"] != 1)
            continue
        fired = {shot["square"] for shot in game["shots"] if shot["seat"] == seat}
        square = next(each for each in targets[seat] if each not in fired)
        game = players[seat].post(path + "shots/", square=square)
    return game
