"""The nginx example of docs/proxies.md, in real nginx."""

import re
import ssl
import subprocess
from contextlib import suppress

import httpx

from tests.support.programs import ROOT, Program, free_port, require

TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx(Program):
    """The example, with only its name, ports and certificate swapped."""

    def __init__(self, folder, port, site, additions=""):
        self.url, self.plain_port = f"https://localhost:{port}", free_port()
        certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
        files = ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
        subprocess.run([require("openssl"), *certify.split(), *files], cwd=folder, check=True)
        self.trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
        # Our client reads and writes in two threads, and TLS 1.3's late tickets race with that.
        self.trust.maximum_version = ssl.TLSVersion.TLSv1_2
        example = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/proxies.md").read_text(), re.S)[1]
        for old, new in {
            "127.0.0.1:8000": f"127.0.0.1:{site.port}",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{port}",
            "/etc/letsencrypt/live/your.domain": str(folder),
            "https://your.domain": self.url,
            "your.domain": "localhost",
        }.items():
            example = example.replace(old, new)
        paths = "".join(f"{name}_temp_path {folder};" for name in TEMPORARY)
        (folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}"
            f"http {{ access_log off; gzip on; gzip_types *; {paths} {additions} {example} }}"
        )
        command = [require("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        super().__init__(command, folder / "nginx.log")

    def ready(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", verify=self.trust, trust_env=False).is_success
