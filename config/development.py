"""The settings of `fairwater dev`: templates and static files are read again for each request."""

from config.settings import *  # noqa: F403
from config.settings import CACHES, TEMPLATES

DEBUG = True
STATICFILES_DIRS = []  # the sources, not their bundles
TEMPLATES[0]["APP_DIRS"] = False
TEMPLATES[0]["OPTIONS"]["loaders"] = ["django.template.loaders.app_directories.Loader"]
CACHES["template_fragments"] = {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}
