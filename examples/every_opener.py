"""Does the opener matter? Play every word of the guess list as opener against every answer.

That is 168 million games an attempt. Each opener is one task, so the same script fills the cores
of one machine or, given a scheduler's address, a Dask cluster:

    python examples/every_opener.py --attempts 1 --out openers.csv
    python examples/every_opener.py --attempts 60 --scheduler tcp://127.0.0.1:8786
"""

import argparse
import csv
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from statistics import correlation, median

from tqdm import tqdm

import wordlesim as ws

POOL = ws.SimpleWordPool()  # robots on one pool share its index


def play(opener: str, attempts: int, seed: int) -> tuple[str, float, float]:
    result = ws.simulate(ws.Robot(POOL, opener=opener), POOL, attempts, rng=seed, workers=1)
    return opener, result.all_greens_rate, result.mean_guesses


def open_executor(stack: ExitStack, scheduler: str | None) -> Executor:
    if scheduler is None:
        return stack.enter_context(ProcessPoolExecutor())
    from distributed import Client

    return stack.enter_context(Client(scheduler)).get_executor(pure=False)


def main() -> None:
    parser = argparse.ArgumentParser(description="The all-greens rate of every opener.")
    parser.add_argument("--attempts", type=int, default=1, help="games on each answer")
    parser.add_argument("--step", type=int, default=1, help="try only every nth opener")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scheduler", help="a Dask scheduler's address")
    parser.add_argument("--out", help="a CSV file for all the rows")
    arguments = parser.parse_args()

    openers = list(POOL)[:: arguments.step]
    with ExitStack() as stack:
        executor = open_executor(stack, arguments.scheduler)
        task = partial(play, attempts=arguments.attempts, seed=arguments.seed)
        rows = list(tqdm(executor.map(task, openers), total=len(openers), disable=None))
    rows.sort(key=lambda row: -row[1])

    for opener, rate, mean in rows[:5] + rows[-5:]:
        print(f"{opener}  {rate:6.2%} all greens  {mean:.3f} guesses")
    _, rates, means = zip(*rows, strict=True)
    print(f"median {median(rates):.2%}; correlation with guesses {correlation(rates, means):.2f}")
    if arguments.out:
        with open(arguments.out, "w", newline="") as file:
            csv.writer(file).writerows([("opener", "all_greens_rate", "mean_guesses"), *rows])


if __name__ == "__main__":
    main()
