"""Who may challenge the visitor, for the parts that a profile and the account page include."""

from django import template

from rooms.challenges import commands

register = template.Library()

register.simple_tag(commands.preferences, name="challenge_preferences")
register.simple_tag(commands.has_blocked)
