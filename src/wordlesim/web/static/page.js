// The page's controls. Text from files and links is only ever set as textContent.

import { Board, cellsOf, layOut } from "./board.js";
import { Game, ask, fromLink, recall, remember, wholeNumber } from "./game.js";

const STEP_MILLISECONDS = 700;

const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

let game = null;
let queue = Promise.resolve();
let showing = null; // the timer of the next step, while the way is being shown

const board = new Board(byId("board"), (pair, glide) => act(() => swap(pair, glide)));

// Actions run one after another, so quick moves cannot overtake each other.
function act(action) {
  queue = queue.then(async () => {
    stopShowing();
    try {
      await action();
    } catch (error) {
      say(error.message, true);
      byId("message").scrollIntoView({ block: "nearest" });
    }
  });
}

function say(text, isTrouble = false) {
  byId("message").textContent = text;
  byId("message").classList.toggle("trouble", isTrouble);
}

function describe({ tile, letter }) {
  const { row, column } = cellsOf(game.letters.length).cells[tile];
  return `${letter.toUpperCase()} (${row + 1}, ${column + 1})`;
}

function render() {
  const { board: { number }, letters, left, won, over, history, words } = game;
  const kind = letters.length === 21 ? "5×5" : "Deluxe";
  board.show(game);
  byId("name").textContent = number == null ? `${kind}, ${game.allowed} swaps` : `${kind} #${number}`;
  byId("score").textContent = won ? "★".repeat(left) || "Solved" : `${counted(left, "swap")} left`;
  byId("history").replaceChildren(
    ...history.map((pair) => make("li", { textContent: pair.map(describe).join(" ↔ ") })),
  );
  byId("undo").disabled = byId("restart").disabled = history.length === 0;
  byId("hint").disabled = byId("show").disabled = won;
  if (won) say(`Solved with ${counted(left, "star")}: ${words.join(", ")}.`);
  else say(over ? "Out of swaps. Undo or restart to try again." : "", over);
}

// Each new board is a step in the browser's history, so Back returns to the game before.
async function start(board) {
  const isFirst = game === null;
  game = await Game.open(board);
  if (location.hash !== game.link) history[isFirst ? "replaceState" : "pushState"](null, "", game.link);
  render();
  scrollTo(0, 0);
}

async function setMoves(moves) {
  await game.setMoves(moves);
  render();
}

async function swap([i, j], glide) {
  if (!game.canMove(i) || !game.canMove(j)) return;
  if (game.letters[i] === game.letters[j]) {
    board.select(null);
    say("Those letters are the same, so no swap is used.");
    return;
  }
  await setMoves([...game.moves, [i, j]]);
  if (glide) board.glide([i, j]);
}

function canStillWin() {
  const needed = game.path.length;
  if (needed > game.left) {
    say(`Too few swaps: this needs ${needed}, and you have ${game.left}. Undo or restart.`, true);
  }
  return needed > 0 && needed <= game.left;
}

function hint() {
  if (!canStillWin()) return;
  const [one, other] = game.path[0].map((tile) => describe({ tile, letter: game.letters[tile] }));
  board.hint(game.path[0]);
  say(`Swap ${one} and ${other}. From here it takes ${counted(game.path.length, "swap")}.`);
}

function showTheWay() {
  if (!canStillWin()) return;
  hint();
  byId("show").textContent = "Stop";
  const step = async () => {
    await swap(game.path[0], true);
    showTheWay();
  };
  showing = setTimeout(() => act(step), STEP_MILLISECONDS);
}

function stopShowing() {
  clearTimeout(showing);
  showing = null;
  byId("show").textContent = "Show the way";
}

async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    say("The link to this board is copied.");
  } catch {
    say(`The link to this board: ${location.href}`);
  }
  byId("message").scrollIntoView({ block: "nearest" });
}

async function playTyped(form) {
  byId("found").replaceChildren();
  const typed = Object.fromEntries(new FormData(form));
  const { letters, count, solutions, deduced } = await ask("solve", typed);
  const allowed = wholeNumber(typed.allowed);
  if (count === 1) return start({ letters, solution: solutions[0].solution, allowed });
  const grid = make("div", { className: "board" });
  layOut(grid, [...deduced], "span");
  const news = count
    ? `${count} solutions fit. They agree on this much; pick one to play, the likeliest first.`
    : "No solution fits our word list, unless there is a typo. This much can be told:";
  const choices = solutions.map(({ solution, words }) =>
    make("button", {
      type: "button",
      textContent: words.join(" "),
      onclick: () => act(() => start({ letters, solution, allowed })),
    }),
  );
  byId("found").replaceChildren(make("p", { textContent: news }), grid, ...choices);
}

async function playFile(form) {
  const { file, number } = Object.fromEntries(new FormData(form));
  await start(await ask(`upload?number=${encodeURIComponent(number)}`, file));
}

async function playLink() {
  const link = location.hash || recall().link;
  try {
    if (link) await start(fromLink(link));
  } finally {
    if (!game) await start(await ask("new", { size: 5 }));
  }
}

const clicks = {
  undo: () => setMoves(game.moves.slice(0, -1)),
  restart: () => setMoves([]),
  hint,
  share: copyLink,
};
for (const [id, action] of Object.entries(clicks)) byId(id).onclick = () => act(action);
byId("show").onclick = () => act(showing ? () => {} : showTheWay);

for (const route of ["new", "daily"]) {
  for (const button of document.querySelectorAll(`[data-${route}]`)) {
    button.onclick = async () => {
      // Play goes on while a slow site is asked.
      if (route === "daily") say("Fetching the board…");
      const fetched = ask(route, { size: Number(button.dataset[route]) });
      await fetched.catch(() => {});
      act(async () => start(await fetched));
    };
  }
}

for (const [id, action] of Object.entries({ typed: playTyped, upload: playFile })) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    act(() => action(byId(id)));
  };
}

for (const option of ["contrast", "labels"]) {
  const box = byId(option);
  const apply = () => document.body.classList.toggle(option, box.checked);
  box.checked = recall()[option] === true;
  box.onchange = () => remember({ [option]: apply() });
  apply();
}

addEventListener("hashchange", () => act(playLink));
act(playLink);
