"""What in real words makes games all green? Take their structure away, one kind at a time."""

import numpy as np

import wordlesim as ws

rng = np.random.default_rng(1)
real = ws.SimpleWordPool()


def pool_like_real(draw) -> ws.WordPool:
    """As many distinct strings as there are real words, from repeated draws of an array."""
    words: dict[str, None] = {}
    while len(words) < len(real):
        words |= dict.fromkeys("".join(real.alphabet[i] for i in row) for row in draw().tolist())
    return ws.WordPool(list(words)[: len(real)])


def share_of_greens(pool: ws.WordPool) -> float:
    """Of the colored squares between two random words, the share that is green."""
    codes = ws.score_matrix(pool.pick_n(2000), pool.pick_n(2000))
    squares = np.bincount(codes.ravel(), minlength=243) @ np.array(
        [np.bincount(ws.WordScore.from_code(code, 5).get_all(), minlength=3) for code in range(243)]
    )
    return squares[2] / (squares[1] + squares[2])


pools = {
    "random letters": ws.SyntheticWordPool(rng=rng),
    "English letters, anywhere": pool_like_real(lambda: rng.permuted(real.array)),
    "real words, scrambled": ws.ScrambledWordPool(rng=rng),
    "English letters, by position": pool_like_real(lambda: rng.permuted(real.array, axis=0)),
    "real words": real,
}
results = ws.study(pools, rng=rng)
for name, result in results.items():
    greens = share_of_greens(ws.WordPool(pools[name], rng=rng))
    print(f"{name:30}{result.all_greens_rate:7.2%} all greens, {greens:.0%} of hits green")

result = results["real words"]
rates = result.all_greens / result.attempts
distinct = np.array([len(set(word)) for word in result.words])
for count in (5, 4, 3):
    print(f"answers with {count} distinct letters: {rates[distinct == count].mean():.1%}")


def by_length(player) -> tuple[np.ndarray, np.ndarray]:
    """On Wordle's answers: the share of games won in one to six, and each one's all-greens rate."""
    yellow = np.array(["Y" in str(ws.WordScore.from_code(code, 5)) for code in range(243)])
    counts, games = np.zeros((2, 7)), 200 * 2315
    for chunk in ws.record_games(player, "answers", 200, max_guesses=6, rng=rng):
        game, won = chunk["game"] - chunk["game"][0], chunk["guess"] == chunk["answer"]
        all_greens = np.bincount(game, yellow[chunk["code"]])[game[won]] == 0
        counts += [np.bincount(chunk["turn"][won], weights, 7) for weights in (None, all_greens)]
    return counts[0, 1:] / games, counts[1, 1:] / counts[0, 1:]


_, robot_rates = robot = by_length(ws.Robot("guesses"))
human_shares, _ = human = by_length(ws.Human())
for name, (shares, greens) in {"robot": robot, "human": human}.items():
    print(f"{name}, won in 1 to 6: {shares.round(3)}; all greens: {greens.round(3)}")
print(f"the robot, if its games were as short as the human's: {human_shares @ robot_rates:.1%}")
