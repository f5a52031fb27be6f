"""``python -m benchmarks [TOPIC ...]`` prints a Markdown table for each topic."""

import importlib
import pkgutil
import statistics
import sys
from pathlib import Path

from .harness import measure


def run(topic: str) -> bool:
    """Print one topic's table, and say whether all of its answers agreed."""
    module = importlib.import_module(f"{__package__}.{topic}")
    if hasattr(module, "report"):  # it measures something other than one time against another
        module.report()
    if not hasattr(module, "comparisons"):
        return True
    print(
        f"\n## {topic}\n\n| Work | boundlab | Fastest peer | Ratio | Target |",
        "| --- " * 5 + "|",
        sep="\n",
    )
    timings = []
    for comparison in module.comparisons():
        timing = measure(comparison)
        timings.append(timing)
        remark = " (missed)" * (timing.ratio < comparison.target)
        remark += " ANSWERS DIFFER" * (not timing.agreed)
        print(
            f"| {comparison.work} | {timing.seconds:.3g} s "
            f"| {timing.peer}, {timing.peer_seconds:.3g} s "
            f"| {timing.ratio:.1f}x | {comparison.target:g}x{remark} |",
            flush=True,
        )
    print(f"\nGeometric mean: {statistics.geometric_mean(t.ratio for t in timings):.1f}x")
    return all(timing.agreed for timing in timings)


if __name__ == "__main__":
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    topics = sys.argv[1:] or [m.name for m in modules if not m.name.startswith("_")]
    agreed = [run(topic) for topic in topics]
    sys.exit(0 if all(agreed) else 1)
