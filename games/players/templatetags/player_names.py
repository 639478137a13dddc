from django import template

from games.players.names import is_made_up, shown_name

register = template.Library()

register.filter("player_name", shown_name)
register.filter("is_made_up", is_made_up)
