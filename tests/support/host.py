"""What a host has at hand: probes, logs, a browser for the admin, and signals."""

import json
import signal
import subprocess
from contextlib import contextmanager, suppress

import httpx
import psutil
from prometheus_client.parser import text_string_to_metric_families

from tests.support.client import Client
from tests.support.programs import wait_for
from tests.support.site import FAIRWATER, environment

METRICS_TOKEN = "for-the-tests-alone"
PASSWORD = "slack water at noon"


class Browser(httpx.Client):
    """Keeps cookies, and sends the CSRF token and Origin as one of the site's pages would."""

    def __init__(self, url, **options):
        options = {"verify": False, "limits": httpx.Limits(max_keepalive_connections=0)} | options
        super().__init__(base_url=url, trust_env=False, timeout=60, **options)
        self.origin = url
        self.get("/account").raise_for_status()

    def as_page(self, path, method="POST", **options):
        headers = {"X-CSRFToken": self.cookie("csrftoken"), "Origin": self.origin}
        return self.request(method, path, headers=headers, **options)

    def call(self, path, **body):
        return self.as_page(f"/api/v1/{path}", json=body).raise_for_status().json()

    def sign_in(self, username):
        return self.as_page("/account/sign-in", data={"username": username, "password": PASSWORD})

    def cookie(self, name):
        """By Django's name for it, to which the site adds its port."""
        return next(each.value for each in self.cookies.jar if each.name.startswith(f"{name}_"))

    def sign_in_to_admin(self, username):
        form = {"username": username, "password": PASSWORD, "next": "/admin/"}
        return self.as_page("/admin/login/", data=form)

    def socket(self, path, origin=None, **options):
        headers = {"Cookie": f"sessionid={self.cookie('sessionid')}"}
        origin = self.origin if origin is None else origin
        return Client(self.origin).socket(path, headers, origin=origin or None, **options)


class Host(Client):
    def __init__(self, url):
        super().__init__(url, METRICS_TOKEN)

    def health(self):
        return self.request("GET", "/healthz")

    def wait_until(self, status):
        wait_for(lambda: self.health().json()["status"] == status, what=status)

    def metrics(self):
        """Each sample, under its name and the values of its labels."""
        text = self.request("GET", "/metrics").raise_for_status().text
        return {
            " ".join([sample.name, *sample.labels.values()]): sample.value
            for family in text_string_to_metric_families(text)
            for sample in family.samples
        }

    @staticmethod
    def make_admin(site, username):
        command = [*FAIRWATER, "createsuperuser", "--no-input", "--username", username]
        settings = environment(**site.settings, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
        subprocess.run(command, env=settings, check=True)
        browser = Browser(site.url)
        assert browser.sign_in_to_admin(username).status_code == 302
        return browser


def log_of(program):
    """Every line but the greeting, each of which has to be JSON."""
    lines = program.output().splitlines()
    return [json.loads(line) for line in lines if not line.startswith("Fairwater is at")]


@contextmanager
def killed(program):
    program.kill()
    try:
        yield
    finally:
        program.start()


@contextmanager
def frozen(program):
    """As in a hang or a stalled disk: its connections stay open, and nothing answers."""
    parent = psutil.Process(program.process.pid)
    parent.send_signal(signal.SIGSTOP)
    family = [parent, *parent.children()]
    try:
        _signal_all(family, signal.SIGSTOP)
        yield
    finally:
        _signal_all(family, signal.SIGCONT)


def _signal_all(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)
