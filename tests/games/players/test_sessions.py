from datetime import timedelta

from django.contrib.sessions.models import Session

from games.now import now
from games.players.sessions import SessionStore


def stored(**data):
    session = SessionStore()
    session.update(data)
    session.save()
    return session.session_key


def test_a_session_is_read_until_it_expires(db):
    key = stored(colour="red")
    Session.objects.update(expire_date=now() + timedelta(minutes=1))
    assert SessionStore(key)["colour"] == "red"
    Session.objects.update(expire_date=now() - timedelta(seconds=1))
    expired = SessionStore(key)
    assert (expired.get("colour"), expired.session_key) == (None, None)


def test_a_key_that_somebody_else_may_know_is_replaced(db):
    for known in (stored(colour="red"), "a" * 32):
        session = SessionStore(known)
        session.cycle_key()
        session.save()
        assert session.session_key != known
        assert not session.exists(known)
