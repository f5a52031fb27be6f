"""``python -m tests.studies.stable_verdicts [SEEDS [FIRST]]``: does the seed matter?"""

import sys

import boundlab


def main(count: int = 20, first: int = 1000) -> int:
    total = surprises = 0
    for seed in range(first, first + count):
        results = boundlab.verify(seed=seed)
        wrong = [claim for claim in results if claim.outcome != "as expected"]
        total, surprises = total + len(results.claims), surprises + len(wrong)
        print(f"seed {seed}: {len(wrong)} unexpected, {results.run.seconds:.0f} s", flush=True)
        for claim in wrong:
            print(claim)
    print(f"{total - surprises} of {total} verdicts as expected")
    return int(surprises > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
