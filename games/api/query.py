"""Query strings, in any letter case. An unknown or contradictory parameter is an error."""

import re
from difflib import get_close_matches
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict
from django.utils.translation import gettext as _
from rest_framework import serializers

from games.api.fields import ID_PATTERN, IdField, IntegerField, StrictField
from games.api.serializers import RequestSerializer
from games.rules.refusal import Refusal


# Parameters are checked in the order in which they were typed.
class QuerySerializer(RequestSerializer):
    def to_internal_value(self, data: QueryDict) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for typed, texts in data.lists():
            name = typed.strip().lower()
            if name not in self.fields:
                raise self._unknown(name[:40])
            for text in texts:
                value = self.fields[name].run_validation(text.strip().lower())
                if values.setdefault(name, value) != value:
                    detail = _("%(field)s is given two values. Give it one.")
                    raise Refusal("invalid", detail % {"field": name}, name)
        return values

    def _unknown(self, name: str) -> Refusal:
        words = {"field": name, "known": ", ".join(self.fields)}
        if guesses := get_close_matches(name, list(self.fields), 1):
            words["guess"] = guesses[0]
            detail = _(
                'There is no parameter "%(field)s". Did you mean %(guess)s? '
                "This call takes %(known)s."
            )
        else:
            detail = _('There is no parameter "%(field)s". This call takes %(known)s.')
        return Refusal("invalid", detail % words, name)


class LimitField(IntegerField):
    def __init__(self, most: int, **kwargs: Any) -> None:
        super().__init__(min_value=1, max_value=most, required=False, **kwargs)

    def to_internal_value(self, data: Any) -> int:
        return super().to_internal_value(int(data) if re.fullmatch("[0-9]{1,9}", data) else None)


class QueryFlagField(StrictField, serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        try:
            return bool(super().to_internal_value(data))
        except serializers.ValidationError:
            raise self.invalid(_("%(field)s is true or false.")) from None


class PlayerIdField(IdField):
    def __init__(self, **kwargs: Any) -> None:
        # With an example, the API page would fill it in and find no games.
        super().__init__(example=None, required=False, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        if not re.fullmatch(ID_PATTERN, data):
            raise self.invalid(
                _("%(field)s is a player's id, such as p7m2x9k4q1ab, not a name or a seat.")
            )
        return str(data)


def changed_query(given: QueryDict, changes: dict[str, object]) -> str:
    """The same query string, but for these parameters. None leaves one out."""
    kept = {name: text for name, text in given.items() if name.strip().lower() not in changes}
    return "?" + urlencode(kept | {name: it for name, it in changes.items() if it is not None})
