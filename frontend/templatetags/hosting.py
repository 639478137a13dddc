"""`{% current_site as site %}` gives the host's settings, even to a page with no request."""

from django import template

from games.hosting.current import CurrentSite, current_site

register = template.Library()


@register.simple_tag(name="current_site")
def get_current_site() -> CurrentSite:
    return current_site
