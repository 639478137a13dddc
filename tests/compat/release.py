"""Reading what a release left behind."""

import gzip
import json
from functools import cached_property
from pathlib import Path


class Release:
    def __init__(self, name):
        self.name, self.folder = name, Path(__file__).with_name(f"release_{name}")

    def unpacked(self, name):
        return gzip.decompress((self.folder / name).read_bytes())

    def json_lines(self, name):
        return [json.loads(line) for line in self.unpacked(name).splitlines()]

    @cached_property
    def facts(self):
        return json.loads((self.folder / "site.json").read_text())

    @cached_property
    def answers(self):
        """What the site told each player, and a visitor."""
        return json.loads(self.unpacked("answers.json.gz"))

    @cached_property
    def paths(self):
        return {title: f"games/{game_id}/" for title, game_id in self.facts["games"].items()}

    @cached_property
    def views(self):
        """Each game by its title, as a visitor saw it."""
        seen = {each["path"]: each["answer"] for each in self.answers if each["as"] is None}
        return {title: seen[path] for title, path in self.paths.items()}

    @cached_property
    def never_taken(self):
        """The paths of the invitations that ended with their second seat empty."""
        return [
            self.paths[title]
            for title, game in self.views.items()
            if game["finished_at"] and not (game["seats"][1]["player"] or game["seats"][1]["bot"])
        ]

    @property
    def live(self):
        return [title for title, game in self.views.items() if game["status"] != "finished"]

    def names_in(self, game):
        names = {player["id"]: name for name, player in self.facts["players"].items()}
        return [names[seat["player"]["id"]] for seat in game["seats"] if seat["player"]]


RELEASE_1_0, RELEASE_1_1 = Release("1_0"), Release("1_1")
# The oldest release, which other tests use as well.
FOLDER = RELEASE_1_0.folder


def old_fields(new, old):
    """`new` without the fields that `old` lacks, at any depth."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: old_fields(new[key], old[key]) for key in old if key in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return [old_fields(*pair) for pair in zip(new, old, strict=True)]
    return new


def without(value, *keys):
    """At any depth."""
    if isinstance(value, dict):
        return {key: without(each, *keys) for key, each in value.items() if key not in keys}
    return [without(each, *keys) for each in value] if isinstance(value, list) else value
