"""A script: parses the recording on standard input with ms-toollib, and prints it as JSON.

The library is native code that panics or aborts on some files, so it gets a process of its own.
The arguments are the folder that holds the library, and the format.
"""

import json
import sys
from contextlib import suppress
from typing import Any

MEMORY_BYTES = 512 << 20
CPU_SECONDS = 5


def limit_resources() -> None:
    if sys.platform != "win32":
        import resource

        limits = {
            resource.RLIMIT_AS: MEMORY_BYTES,
            resource.RLIMIT_CPU: CPU_SECONDS,
            resource.RLIMIT_CORE: 0,
        }
        for kind, most in limits.items():
            # A lower limit may be set already, and macOS takes none on memory.
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))


def parse(video: Any) -> dict[str, Any]:
    video.parse()
    side, events = video.pix_size, []
    for step in video.events:
        event = step.event
        if event.is_mouse() and (mouse := event.unwrap_mouse()).mouse != "mv":
            events.append((mouse.mouse, mouse.y // side, mouse.x // side, round(step.time * 1000)))
    return {
        "program": video.software,
        "layout": ["".join("*" if cell == -1 else "." for cell in row) for row in video.board],
        "mines": video.mine_num,
        "mode": video.mode,
        "bbbv": video.bbbv,
        "won": video.is_completed,
        "time_ms": video.rtime_ms,
        "events": events,
    }


def main(library_folder: str, format_name: str) -> None:
    limit_resources()
    sys.path.append(library_folder)
    import ms_toollib

    video_class = getattr(ms_toollib, f"{format_name.title()}Video")
    # Whatever goes wrong from here on is the file's doing.
    print("ready", flush=True)
    print(json.dumps(parse(video_class(raw_data=sys.stdin.buffer.read()))))


if __name__ == "__main__":
    main(*sys.argv[1:])
