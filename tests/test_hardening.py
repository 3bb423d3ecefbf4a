"""The limits from just below, sharing between threads, and use after a fork."""

import multiprocessing
import os
import re
import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import wordlesim as ws
from tests import processes
from wordlesim import hangman, optimal, shares, waffle

pytestmark = pytest.mark.sanitize

POOL, SOLVER = ws.WordPool.named("answers", weighted=True), hangman.Solver()
ROBOT, GAME = ws.Robot(POOL), ws.Game(POOL[::20])


def a_bit_of_everything(seed):
    board = waffle.generate(rng=seed)
    return (
        ROBOT.solve(ws.Puzzle(POOL[seed])).solution,
        ws.simulate(ROBOT, POOL[:50], 20, rng=seed, workers=2),
        GAME.after(POOL[seed], ws.score(POOL[seed], POOL[0])).rank(),
        optimal.solve(ws.Game(list(POOL[seed::60])), workers=2),
        SOLVER.advise("?" * (4 + seed % 3), POOL[seed]),
        waffle.solve(board.letters, waffle.colors(board.letters, board.solution)),
        shares.infer(shares.parse(ws.score("crane", POOL[seed]).emoji()), answers=GAME.answers),
    )


def test_threads_may_share_pools_robots_games_and_solvers():
    expected, interval = list(map(a_bit_of_everything, range(24))), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(6) as threads:
            assert list(threads.map(a_bit_of_everything, range(24))) == expected
    finally:
        sys.setswitchinterval(interval)


def test_threads_may_all_be_first_to_use_a_player():
    pool = ws.WordPool(list(POOL), rng=1)
    players, start = [ws.Robot(pool), ws.Human(pool, rng=1)], threading.Barrier(6)

    def play(player):
        start.wait()
        return [player.solve(ws.Puzzle(word))[1][-1][0] for word in list(pool) * 5]

    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(play, players * 3)) == [list(pool) * 5] * 6


def test_no_compiled_module_turns_the_gil_back_on():
    """Where Python has a GIL, only the generated C shows what each module declares."""
    root = Path(__file__).parents[1]
    modules = [path.relative_to(root / "src").with_suffix("") for path in root.glob("src/**/*.pyx")]
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        names = ", ".join(".".join(module.parts) for module in modules)
        code = f"import sys, {names}; print(sys._is_gil_enabled())"
        assert processes.python(code).stdout == "False\n"
        return
    built = root / "build" / ("checked" if "WORDLESIM_CHECKED" in os.environ else "") / "cython"
    if not built.exists():
        pytest.skip("this Python has a GIL, and the package was built elsewhere")
    for module in modules:
        text = (built / "src" / module).with_suffix(".c").read_text("utf-8")
        default = re.findall(r"#define __Pyx_FREETHREADING_COMPATIBLE (\w+)", text)[-1]
        assert default == "Py_MOD_GIL_NOT_USED", module


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@processes.posix_only
def test_everything_works_after_a_fork():
    expected = a_bit_of_everything(1)
    with multiprocessing.get_context("fork").Pool(1) as child:
        assert child.apply_async(a_bit_of_everything, [1]).get(120) == expected


def test_a_pool_of_one_word_works_everywhere():
    game = ws.Game(["a"])
    assert ws.simulate(ws.Robot(["a"]), ["a"]).histogram.tolist() == [0, 1]
    assert game.rank()[0].value == 0
    assert game.strategy().total == optimal.solve(game).total == 1
    assert hangman.Solver(["a"]).evaluate("optimal").total_guesses == 0


def test_an_empty_pool_is_refused_or_gives_nothing():
    empty = POOL.apply_filter(lambda word: False)
    for make in (ws.Robot, ws.Game, hangman.Solver, lambda pool: ws.simulate(ROBOT, pool)):
        with pytest.raises(ws.WordleSimError, match=r"at least one|no (words|answers)"):
            make(empty)
    with pytest.raises(ws.WordleSimError, match="at least one"):
        shares.infer([], answers=empty)
    assert ws.score_matrix(empty, POOL).shape == (0, len(POOL))
    assert GAME.rank(words=empty) == waffle.solve("a" * 21, "G" * 21, words=empty) == []
    assert list(ws.Game(["crane"], empty).guesses) == ["crane"]


def test_the_widest_alphabet_and_longest_words_work_everywhere():
    symbols = [chr(0x4E00 + i) for i in range(255)]
    words = [symbols[0] * 19 + symbol for symbol in symbols]
    for mode in ("normal", "strict"):
        game = ws.Game(words[:40], words, mode=mode).after("z" * 20, "B" * 20)
        assert game.strategy().total == 40 * 41 // 2
    assert (
        optimal.solve(ws.Game(words, mode="hard"), opener=words[-1], max_guesses=None).tree.depth
        == 255
    )
    result = hangman.Solver([symbols[0] * 63 + symbol for symbol in symbols]).evaluate()
    assert (result.games, result.total_guesses) == (255, 255 * 256 // 2 - 1)


JUST_BELOW = {
    "ten million words": (
        "pool = ws.WordPool(f'{n:07}' for n in range(10**7))\n"
        "assert ws.simulate(ws.Robot(pool), pool[::10**6]).games == 10\n"
        "assert ws.Game(pool).rank(words=['0123456'])[0].value > 5"
    ),
    "a file of 256 MiB": (
        "import tempfile, pathlib\n"
        "with tempfile.TemporaryDirectory() as folder:\n"
        "    path = pathlib.Path(folder, 'words')\n"
        "    path.write_bytes(b'crane'.ljust(32, b'\\n') * 2**23)\n"
        "    assert list(ws.WordPool(path)) == ['crane']"
    ),
    "a matrix of 8 GiB": (
        "import numpy as np\n"
        "rows = np.zeros((2**17, 5), np.uint8)\n"
        "assert ws.score_matrix(rows, rows[: 2**16], same_alphabet=True)[-1, -1] == 242"
    ),
}


@pytest.mark.exhaustive
@processes.measures_memory
@pytest.mark.parametrize("name", JUST_BELOW)
def test_the_largest_inputs_fit_in_bounded_memory(name):
    gigabytes = 10 if "matrix" in name else 5
    cap = f"import resource; resource.setrlimit(resource.RLIMIT_AS, ({gigabytes} << 30,) * 2)\n"
    assert processes.peak_megabytes(f"{cap}import wordlesim as ws\n{JUST_BELOW[name]}") > 256
