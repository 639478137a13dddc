"""What `fairwater --help` says. Django's other commands still run, but a host needs none."""

COMMANDS = {
    "Run a site": {
        "serve": "Run the site",
        "bot": "Play the bots' shots, for a site that has REDIS_URL",
        "migrate": "Update the database after an upgrade",
        "check": "Check the settings. Add --deploy for a public site",
    },
    "Look after it": {
        "createsuperuser": "Make a host's account, for /admin/",
        "changepassword": "Set a player's password",
        "backup": "Save the whole site to one file",
        "restore": "Put a backup back",
        "rotatekey": "Sign games with a new key",
        "cleanup": "Delete what has expired, as the site does every hour",
    },
    "Play and check, with no site of your own": {
        "verify": "Check finished games and tournaments",
        "play": "Play on a site with your own program",
        "league": "Rank programs against each other",
        "ladder": "Measure how many shots a bot or a program needs",
    },
}


def usage() -> str:
    lines = ["usage: fairwater [--version] [--help] COMMAND ..."]
    for heading, commands in COMMANDS.items():
        lines += ["", f"{heading}:", *(f"  {name:17}{job}" for name, job in commands.items())]
    return "\n".join([*lines, "", "`fairwater COMMAND --help` says more about each."])
