"""The module's speed: python benches/from_python.py, after `pip install . slidingpuzzle`."""

import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import slidingpuzzle  # type: ignore[import-not-found,import-untyped,unused-ignore]
import tilelab

IMPORT = "import time; t = time.perf_counter(); import tilelab; print(time.perf_counter() - t)"


def median_seconds(work: Callable[[], object], runs: int = 5) -> float:
    def once() -> float:
        began = time.perf_counter()
        _result = work()  # It is freed after the clock is read.
        return time.perf_counter() - began

    return statistics.median(once() for _ in range(runs))


def report(label: str, value: float) -> None:
    print(f"* {label}: {value:,.2f}")


def one_call_each() -> None:
    boards = tilelab.generate("3x3", count=10_000)
    tilelab.solve(boards[0])
    each = 1e6 * median_seconds(lambda: [tilelab.solve(it) for it in boards]) / len(boards)
    report("solve on 3x3, microseconds per board", each)

    def by_peer() -> list[int]:
        return [len(slidingpuzzle.search(slidingpuzzle.from_rows(*it)).solution) for it in few]

    few = boards[:50]
    lengths = by_peer()
    shortest = sum(tilelab.solve(it).length == length for it, length in zip(few, lengths))
    ours = median_seconds(lambda: [tilelab.solve(it) for it in few])
    ratio = median_seconds(by_peer, runs=3) / ours
    label = f"times as fast as slidingpuzzle, whose path is shortest on {shortest} of {len(few)}"
    report(label, ratio)


def a_million() -> None:
    command, count = Path(sysconfig.get_path("scripts"), "tilelab"), 1_000_000
    boards = tilelab.generate("3x3", count=count)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "boards.txt")
        file.write_bytes(
            subprocess.check_output([command, "generate", "--size=3x3", f"--count={count}"])
        )
        solve = [str(command), "solve", str(file), "--format=length"]
        theirs = median_seconds(lambda: subprocess.check_output(solve))
    ours = median_seconds(lambda: tilelab.solve_many(boards))
    label = f"solve_many on a million 3x3 ({ours:.2f} s) over the command ({theirs:.2f} s)"
    report(label, ours / theirs)


def importing() -> None:
    runs = (float(subprocess.check_output([sys.executable, "-c", IMPORT])) for _ in range(11))
    milliseconds = 1e3 * statistics.median(runs)
    report("import tilelab, milliseconds", milliseconds)


if __name__ == "__main__":
    one_call_each()
    a_million()
    importing()
