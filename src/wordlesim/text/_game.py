"""Episodes in text."""

import secrets
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b

from wordlesim._base.errors import WordleSimError, brief, check_int, check_text
from wordlesim._rules.modes import Mode
from wordlesim._simulation.players.episodes import game_or_wordle
from wordlesim._solver.game import Game
from wordlesim._solver.state import with_state
from wordlesim.text._turns import CodedRows, Rules, TextTurn
from wordlesim.text._wording import guesses_left, marks


@dataclass(frozen=True)
class Step:
    """The outcome of one reply. `regret` and `exact` are worked out when they are first read.

    Attributes
    ----------
    observation : str
        What to tell the model.
    reward : float
        1 for a win, and otherwise 0.
    done : bool
        Whether the game is over.
    guess : str or None
        The reply's guess, legal or not. None if it held none.
    error : str or None
        Why the reply could not be played.
    """

    observation: str
    reward: float
    done: bool
    guess: str | None
    error: str | None
    _rules: Rules = field(repr=False, compare=False)
    _turn: TextTurn = field(repr=False)

    @property
    def regret(self) -> float:
        """How much worse the guess is than the best guess, in expected guesses.

        It includes a penalty for any added chance of losing. A reply with no legal guess has the
        regret of a wasted turn.
        """
        return self._judged[0]

    @property
    def exact(self) -> bool:
        """Whether `regret` is proven. If not, it is an estimate from two bounds."""
        return self._judged[1]

    @cached_property
    def _judged(self) -> tuple[float, bool]:
        return self._rules.judge(self._turn)


class TextGame:
    """A game that is played in text. It can be copied and pickled at any turn.

    Parameters
    ----------
    game : Game, optional
        The lists, the mode and the position to start from. By default, Wordle.
    mode : {"normal", "hard", "strict"}, optional
        The mode of the default game. If you give a `game` too, the two modes must agree.
    max_guesses : int or None, default 6
        The most guesses that a game may take, including any that `game` already has. Each reply
        uses one, even if it is invalid. None means that there is no limit.

    Examples
    --------
    >>> env = ws.text.TextGame()
    >>> prompt = env.reset(answer="abbey")
    >>> print(env.step("I will open with <guess>crane</guess>").observation)
    C R A N E
    X X Y X Y
    You have 5 guesses left.
    """

    def __init__(
        self, game: Game | None = None, *, mode: Mode | None = None, max_guesses: int | None = 6
    ) -> None:
        self._rules = Rules(game_or_wordle(game, mode), max_guesses)
        self._seed, self._episode = secrets.randbits(64), 0
        self._answer = ""
        self._left: float = 0
        self._rows: CodedRows = ()

    @property
    def game(self) -> Game:
        """The position so far. A reply with no legal guess leaves no row in it."""
        return with_state(self._rules.game, self._rules.after(self._rows))

    def reset(self, *, seed: int | None = None, answer: str | None = None) -> str:
        """Start an episode, and return the prompt with the rules.

        `answer` is the candidate to hide. By default, it is drawn at random by weight. `seed`
        fixes that draw, and those of the later episodes too.
        """
        rules = self._rules
        if answer is not None and check_text("answer", answer) not in rules.start.candidates:
            raise WordleSimError(f"the answer {brief(answer)} is not a candidate in this game")
        if seed is not None:
            self._seed, self._episode = check_int("seed", seed, 0, 2**128), 0
        self._episode += 1
        # Making a NumPy generator would take as long as a whole episode.
        bits = blake2b(b"%d %d" % (self._seed, self._episode), digest_size=6).digest()
        answer = answer or rules.answer_at(int.from_bytes(bits) / 2**48)
        self._answer, self._left, self._rows = rules.listed(answer) or answer, rules.left, ()
        return rules.prompt

    def step(self, reply: str) -> Step:
        r"""Play the guess in a model's reply. A reply with no legal guess also costs a turn.

        The guess is the reply's last `<guess>apple</guess>`, leaving out any reasoning in a block
        such as `<think>`. If there is no such tag, the guess may be in `<answer>` or `\boxed{}`, in
        JSON or a tool call, in brackets, after "Guess:", or alone on the last line.
        """
        rules, rows, left = self._rules, self._rows, self._left
        guess, error = rules.read(check_text("reply", reply), rows)
        if not left:
            raise WordleSimError("no episode is under way; call reset() to start one")
        said, played = error, None if error else guess
        if played is not None:
            code = rules.fold.code(played, self._answer)
            said = f"{rules.spelled(played)}\n{marks(code, rules.length)}"
            self._rows = (*rows, (played, code))
        won = played == self._answer
        self._left = 0 if won else left - 1
        if self._left:
            ending = guesses_left(self._left)
        else:
            ending = "You won." if won else f"You lost. The answer was {self._answer}."
        step = Step.__new__(Step)  # a frozen class's __init__ would take a quarter of the time
        fields = vars(step)
        fields["observation"], fields["reward"] = f"{said}\n{ending}", float(won)
        fields["done"], fields["guess"], fields["error"] = not self._left, guess, error
        fields["_rules"], fields["_turn"] = rules, (rows, left, played)
        return step

    def __repr__(self) -> str:
        return f"<TextGame in {self._rules.mode} mode, with {self._left} guesses left>"


def grade(game: Game, reply: str, *, max_guesses: int | None = 6) -> Step:
    """Judge one reply to a position, with no hidden answer.

    Parameters
    ----------
    game : Game
        The position that the model was shown.
    reply : str
        The model's reply, which is read as in `TextGame.step`.
    max_guesses : int or None, default 6
        As in `TextGame`.

    Returns
    -------
    Step
        The reply's guess and its regret. With no hidden answer, the observation has no colors, and
        the reply wins only if it names the one possible answer.

    Examples
    --------
    >>> game = ws.Game(["batch", "hatch", "match", "watch"], ["wombs"])
    >>> [round(ws.text.grade(game, reply).regret, 2) for reply in ("[wombs]", "Hatch!", "I pass")]
    [0.0, 0.5, 1.0]
    """
    rules = Rules(game, max_guesses)
    guess, error = rules.read(check_text("reply", reply), ())
    possible = rules.start.position.possible
    won = len(possible) == 1 and guess == game.guesses[possible[0]]
    turn = (), rules.left, None if error else guess
    said = error or ("You won." if won else f"Your guess is {guess}.")
    return Step(said, float(won), won or rules.left == 1, guess, error, rules, turn)
