"""The worker that holds Tint. It answers WGSL with a list of `[severity, start, end, text]`."""

import contextlib
import json
import os
import signal
import sys
from typing import Any

MOST_MEMORY = 2 << 30


def _limit_resources() -> None:
    if sys.platform != "win32":
        import resource

        for limit, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, MOST_MEMORY)):
            # The limit may be lower already, and macOS does not take one on memory.
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(limit, (most, most))


def _open_device() -> Any:
    os.environ["WGPU_BACKEND_TYPE"] = "Null"
    import wgpudawn

    return wgpudawn.gpu.request_adapter_sync().request_device_sync()


def _compile(device: Any, code: str) -> list[tuple[str, int, int, str]]:
    # Without an error scope a fault is an exception with no position, and leaks its source.
    device.push_error_scope("validation")
    module = device.create_shader_module(code=code)
    error = device.pop_error_scope_async().sync_wait()
    messages = [
        (each.type, each.offset, each.offset + each.length, each.message)
        for each in module.get_compilation_info_sync().messages
    ]
    if error and not any(each[0] == "error" for each in messages):
        messages.append(("error", 0, 0, str(error)))
    return messages


def _send(answer: object) -> None:
    print(json.dumps(answer), flush=True)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _limit_resources()
    try:
        device = _open_device()
    except Exception as error:
        _send(f"{type(error).__name__}: {error}")
        return
    _send(None)
    while size := sys.stdin.buffer.readline():
        _send(_compile(device, sys.stdin.buffer.read(int(size)).decode()))


if __name__ == "__main__":
    main()
