"""The worker that answers `[pattern, text]` with whether Python finds the one in the other."""

import faulthandler
import json
import re
import signal
import sys

# Seconds. A search that runs away must end even if nobody is left to stop it.
_LONGEST_SEARCH = 30


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    print("null", flush=True)
    while size := sys.stdin.buffer.readline():
        pattern, text = json.loads(sys.stdin.buffer.read(int(size)))
        faulthandler.dump_traceback_later(_LONGEST_SEARCH, exit=True)
        print(json.dumps(bool(re.search(pattern, text))), flush=True)
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    main()
