"""Real git, in the current folder."""

import subprocess


def git(*arguments):
    author = ["-c", "user.name=a", "-c", "user.email=a@example.com", "-c", "core.autocrlf=false"]
    return subprocess.run(["git", *author, *arguments], capture_output=True, text=True, check=True)


def commit():
    git("add", "--all")
    git("commit", "--no-verify", "-m", "work")
