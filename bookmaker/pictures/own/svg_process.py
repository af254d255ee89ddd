"""A script that draws the SVG on its stdin as a PNG on its stdout.

No count of elements bounds what filters, patterns and dashes cost, and the rasteriser can't be
interrupted, so it runs in a process of its own, under limits that the system keeps.
"""

import math
import os
import signal
import sys
from contextlib import suppress

UNREADABLE = 3  # the exit status for an SVG that the rasteriser rejects
_FAMILY = "Open Sans"


def _limit(seconds: float, memory: int) -> None:
    os.environ["RUST_BACKTRACE"] = "0"  # with no memory left, printing one can hang
    if sys.platform != "win32":
        import resource

        signal.setitimer(signal.ITIMER_PROF, seconds)  # RLIMIT_CPU counts only whole seconds
        limits = {
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_CPU: math.ceil(seconds),
            resource.RLIMIT_AS: memory,
        }
        for kind, most in limits.items():
            with suppress(ValueError, OSError):  # a lower limit is in force already
                resource.setrlimit(kind, (most, most))


def main(side: str, seconds: str, memory: str, *fonts: str) -> int:
    import resvg_py

    _limit(float(seconds), int(memory))
    try:
        png = resvg_py.svg_to_bytes(
            svg_string=sys.stdin.buffer.read().decode(),
            width=int(side),
            height=int(side),
            dpi=96,
            skip_system_fonts=True,
            font_files=list(fonts),
            font_family=_FAMILY,
            serif_family=_FAMILY,
            sans_serif_family=_FAMILY,
            cursive_family=_FAMILY,
            fantasy_family=_FAMILY,
            monospace_family=_FAMILY,
        )
    except ValueError:
        return UNREADABLE
    sys.stdout.buffer.write(png)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
