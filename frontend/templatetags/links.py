"""`{% absolute_url "/learn" %}` is that path at the site's public address."""

from django import template

from games import links

register = template.Library()


@register.simple_tag(takes_context=True)
def absolute_url(context: template.Context, path: str) -> str:
    return links.absolute_url(context["request"], path)
