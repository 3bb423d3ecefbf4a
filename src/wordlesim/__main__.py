"""The `wordlesim` command's process: Ctrl-C and the standard streams."""

import io
import os
import signal
import sys
from typing import NoReturn

INTERRUPTED = 130


def main() -> NoReturn:
    # Nothing needs tidying yet, and an interrupted import may turn into any error.
    handler = signal.getsignal(signal.SIGINT)
    if handler is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    _prepare_streams()
    import numpy  # noqa: F401

    from wordlesim import _cli

    try:
        signal.signal(signal.SIGINT, handler)
        status = _cli.run(sys.argv[1:])
    except KeyboardInterrupt:
        status = INTERRUPTED
    # What a closed pipe or a full disk refused must not be flushed again at exit.
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(status)


def _prepare_streams() -> None:
    # Windows gives pipes and files the local code page, which has no squares and few alphabets.
    encoding = "utf-8" if os.name == "nt" and "PYTHONIOENCODING" not in os.environ else None
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # the caller has closed it
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


if __name__ == "__main__":
    main()
