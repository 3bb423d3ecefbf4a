"""Does the opener matter? Play every word of the guess list as opener against every answer.

That is 168 million games an attempt. The same script fills the cores of one machine or, given a
scheduler's address, a Dask cluster:

    python examples/every_opener.py --attempts 1 --out openers.csv
    python examples/every_opener.py --attempts 60 --scheduler tcp://127.0.0.1:8786
"""

import argparse
import sys

import numpy as np

import wordlesim as ws

parser = argparse.ArgumentParser(description="The all-greens rate of every opener.")
parser.add_argument("--attempts", type=int, default=1, help="games on each answer")
parser.add_argument("--step", type=int, default=1, help="try only every nth opener")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--scheduler", help="a Dask scheduler's address")
parser.add_argument("--out", help="a CSV file for all the rows")
given = parser.parse_args()

pool, client = ws.SimpleWordPool(), None
if given.scheduler:
    from distributed import Client

    client = Client(given.scheduler)
run = {"rng": given.seed, "executor": client, "progress": sys.stderr.isatty()}
swept = ws.sweep(ws.Robot(pool), pool, pool[:: given.step], given.attempts, max_guesses=None, **run)

columns = swept.columns()
rates, means = columns["all_greens_rate"], columns["mean_guesses"]
order = np.argsort(-rates)
for row in [*order[:5], *order[-5:]]:
    print(f"{swept.names[row]}  {rates[row]:6.2%} all greens  {means[row]:.3f} guesses")
print(
    f"median {np.median(rates):.2%}; correlation with guesses {np.corrcoef(rates, means)[0, 1]:.2f}"
)
if given.out:
    swept.save(given.out)
