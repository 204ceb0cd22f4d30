"""Time the round trip of an easy deal through `freecell solve --stream`."""

import subprocess
import sys
from statistics import median
from time import perf_counter


def main() -> None:
    command = [sys.executable, "-m", "freecell", "solve", "--stream"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        times = []
        for deal in range(1, 5001):
            started = perf_counter()
            server.stdin.write(b"%d\n" % deal)
            server.stdin.flush()
            server.stdout.readline()
            times.append(perf_counter() - started)
    print(f"median round trip: {median(times) * 1e6:.0f} µs")


if __name__ == "__main__":
    main()
