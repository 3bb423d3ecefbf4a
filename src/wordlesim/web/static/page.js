// The Waffle page's controls.

import { Board } from "./board.js";
import { byId, copy, counted } from "./dom.js";
import { Entry } from "./entry.js";
import { Game, fromLink } from "./game.js";
import { bindOptions } from "./options.js";
import { asEmoji, describe, listSwaps, nameOf, showEnd, showSolution } from "./panels.js";
import { ask } from "./server.js";
import { STORED, recall } from "./storage.js";

const STEP_MILLISECONDS = 700;

let game = null;
let showing = null; // a token, while the way is being shown
let changes = 0; // of the board or its tiles, so that a slow answer can tell that it is stale
let requests = 0; // for another board

const board = new Board(byId("board"), (pair, glide) => act(() => swap(pair, glide)));
new Entry(byId("typed"), async (typed) => {
  await start(() => typed, { isTyped: true });
  await reveal();
});

async function act(action, complain = (text) => say(text, true)) {
  setShowing(null);
  try {
    await action();
  } catch (error) {
    complain(error.message);
  }
}

function say(text, isTrouble = false) {
  byId("message").textContent = text;
  byId("message").classList.toggle("trouble", isTrouble);
}

function render() {
  const { left, moves } = game;
  changes++;
  board.show(game);
  byId("name").textContent = nameOf(game);
  byId("score").textContent = game.won ? "Solved" : `${counted(left, "swap")} left`;
  listSwaps(byId("history"), game.board.letters, moves);
  byId("undo").disabled = byId("restart").disabled = moves.length === 0;
  byId("hint").disabled = byId("show").disabled = game.won;
  byId("solution").hidden = true;
  showEnd(game);
  say(game.over && !game.won ? "Out of swaps. Solution shows the way." : "", game.over && !game.won);
}

// Each new board is a step in the browser's history, so Back returns to the game before.
// Play goes on while a slow site is asked, and its board never replaces one begun since.
async function start(fetchBoard, { isTyped = false, mayWait = false } = {}) {
  const [request, before] = [++requests, changes];
  const opened = await Game.open(await fetchBoard(), isTyped);
  if (request !== requests) return;
  if (mayWait && before !== changes) return say("The board has come. Press its button again to leave this game.");
  if (location.hash !== opened.link) history[game ? "pushState" : "replaceState"](null, "", opened.link);
  setShowing(null);
  game = opened;
  game.begin(isTyped);
  render();
  scrollTo(0, 0);
}

function catchUp() {
  if (!game?.catchUp()) return false;
  setShowing(null);
  render();
  say("This game went on in another tab.");
  return true;
}

function setMoves(moves) {
  if (catchUp()) return;
  const wasShown = !byId("solution").hidden;
  game.setMoves(moves);
  render();
  if (game.over) {
    byId("end").scrollIntoView({ block: "nearest" });
  } else if (wasShown) {
    // It stays open, so that its steps can be followed one by one.
    byId("solution").hidden = false;
    findWay().then((path) => path && showSolution(game, path), () => (byId("solution").hidden = true));
  }
}

function swap([i, j], glide) {
  if (!game.canMove(i) || !game.canMove(j)) return;
  if (game.letters[i] === game.letters[j]) {
    board.select(null);
    say("Those letters are the same, so no swap is used.");
    return;
  }
  setMoves([...game.moves, [i, j]]);
  if (glide) board.glide([i, j]);
}

// The shortest way from here, or null if the tiles have moved while the server was asked.
async function findWay() {
  const before = changes;
  const path = await game.path();
  return before === changes ? path : null;
}

async function reveal(path) {
  path ??= await findWay();
  if (!path) return;
  game.markHelp();
  showSolution(game, path);
  byId("solution").scrollIntoView({ block: "nearest" });
}

function point(path) {
  game.markHelp();
  if (path.length > game.left) {
    say(`Too few swaps to win: this needs ${path.length}, and you have ${game.left}. The way is below.`, true);
    reveal(path);
  } else {
    say(`Swap ${describe(path[0], game.letters).join(" and ")}. From here it takes ${counted(path.length, "swap")}.`);
  }
  board.hint(path[0]);
  return path.length <= game.left;
}

async function hint() {
  const path = await findWay();
  if (path) point(path);
}

async function showTheWay() {
  const token = setShowing({});
  try {
    for (let path = await findWay(); path?.length && showing === token && point(path); path = path.slice(1)) {
      await new Promise((resolve) => setTimeout(resolve, STEP_MILLISECONDS));
      if (showing === token) swap(path[0], true);
    }
  } finally {
    if (showing === token) setShowing(null);
  }
}

function setShowing(token) {
  byId("show").textContent = token ? "Stop" : "Show the way";
  return (showing = token);
}

async function share(text, what) {
  say(await copy(text, what));
  byId("message").scrollIntoView({ block: "nearest" });
}

async function playLink() {
  const link = location.hash || recall().link;
  try {
    if (link) await start(() => fromLink(link));
  } catch (error) {
    if (!game) await start(() => ask("new", { size: 5 }));
    throw error.isRefusal ? new Error("This link is cut off or damaged. Ask for it again.") : error;
  }
  if (!link) await start(() => ask("new", { size: 5 }));
}

const clicks = {
  undo: () => setMoves(game.moves.slice(0, -1)),
  restart: () => setMoves([]),
  hint,
  reveal: () => reveal(),
  share: () => share(location.href, "The link to this board"),
  brag: () => share(asEmoji(game), "Your result"),
};
for (const [id, action] of Object.entries(clicks)) byId(id).onclick = () => game && act(action);
byId("show").onclick = () => game && act(showing ? () => {} : showTheWay);

for (const route of ["new", "daily"]) {
  for (const button of document.querySelectorAll(`[data-${route}]`)) {
    button.onclick = () => {
      const mayWait = route === "daily";
      const complain = (text) => {
        say("");
        byId("board-error").textContent = text;
      };
      complain("");
      if (mayWait) say("Fetching the board…");
      act(() => start(() => ask(route, { size: Number(button.dataset[route]) }), { mayWait }), complain);
    };
  }
}

byId("upload").onsubmit = (event) => {
  event.preventDefault();
  const { file, number } = Object.fromEntries(new FormData(event.target));
  const complain = (text) => (byId("upload-error").textContent = text);
  complain("");
  act(async () => {
    await start(() => ask(`upload?number=${encodeURIComponent(number)}`, file));
    byId("upload").reset();
  }, complain);
};
byId("upload").file.onchange = () => (byId("upload").number.value = "");

bindOptions(() => game && board.show(game));

byId("rules").hidden = recall().version === 1;
byId("help").onclick = () => {
  byId("rules").hidden = false;
  byId("rules").scrollIntoView();
};
byId("understood").onclick = () => (byId("rules").hidden = true);

addEventListener("storage", (event) => event.key === STORED && catchUp());
addEventListener("hashchange", () => act(playLink));
act(playLink);
