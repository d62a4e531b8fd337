"""The `talkon` command, without the window."""

import signal
import sys

from . import _native


def main() -> int:
    # Python would only note Ctrl+C, and act on it once the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(sys.argv[1:], [sys.executable, "-m", "_talkon"])


if __name__ == "__main__":
    sys.exit(main())
