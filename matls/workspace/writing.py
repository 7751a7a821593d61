"""The only code that changes users' files. A file keeps all that it has besides its text."""

from __future__ import annotations

import os
import stat
import sys
from contextlib import suppress
from functools import partial
from typing import BinaryIO

from matls.core.text import printable
from matls.workspace import disk


def why_not_writable(path: str) -> str | None:
    if os.path.islink(path):
        return "it is a link, which may lead out of the project; change the file itself"
    return None if os.access(path, os.W_OK) else "it is read-only"


def create_file(path: str, data: bytes) -> str | None:
    """Returns why it did not."""
    try:
        with open(path, "xb") as file:
            _fill(file, data)
    except OSError as error:
        return printable(error.strerror or str(error))
    return None


def replace_file(path: str, old: bytes, new: bytes) -> str | None:
    """Returns why it did not.

    The new text is written in full beside the file first, so that nothing is lost if we are
    stopped. That draft then takes the file's place in one step or, where it cannot have all that
    the file has, is copied into it.
    """
    if reason := why_not_writable(path):
        return reason
    draft = os.path.join(os.path.dirname(path), f".matlint-{os.urandom(6).hex()}.tmp")
    is_only_copy = False
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600)) as file:
            _fill(file, new)
        can_stand_in = _take_on_attributes(draft, path)
        if disk.read(path, max(len(old), disk.MAX_TEXT)) != old:
            return "it changed since it was read"
        if can_stand_in:
            os.replace(draft, path)
        else:
            with open(path, "r+b") as original:
                is_only_copy = True
                _fill(original, new)
            is_only_copy = False
    except (OSError, disk.Unreadable) as error:
        reason = printable(getattr(error, "strerror", None) or str(error))
        return f"{reason}; its text is in {os.path.basename(draft)}" if is_only_copy else reason
    finally:
        if not is_only_copy:
            with suppress(OSError):
                os.unlink(draft)
    return None


def _fill(file: BinaryIO, data: bytes) -> None:
    file.write(data)
    file.truncate()
    file.flush()
    os.fsync(file.fileno())


def _take_on_attributes(draft: str, path: str) -> bool:
    """False if the draft cannot be made the file's equal."""
    # Python cannot copy the tags, streams and access lists of macOS and Windows.
    if sys.platform != "linux":
        return False
    status = os.stat(path)
    try:
        os.chown(draft, status.st_uid, status.st_gid)
        for name in os.listxattr(draft):
            with suppress(OSError):
                os.removexattr(draft, name)
        for name in os.listxattr(path):
            os.setxattr(draft, name, os.getxattr(path, name))
        os.chmod(draft, stat.S_IMODE(status.st_mode))
    except OSError:
        return False
    return status.st_nlink == 1
