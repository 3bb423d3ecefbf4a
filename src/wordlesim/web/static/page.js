// The Waffle page's controls.

import { Board } from "./board.js";
import { byId, copy, counted, isShown } from "./dom.js";
import { Entry } from "./entry.js";
import { DAMAGED, Game, fromLink } from "./game.js";
import { mayHelp } from "./help.js";
import { bindOptions } from "./options.js";
import { asEmoji, describe, listSwaps, nameOf, showEnd, showSolution, showStatistics } from "./panels.js";
import { ask } from "./server.js";
import { STORED, recall } from "./storage.js";
import { refusal, showTrouble } from "./trouble.js";

const STEP_MILLISECONDS = 700;
const PRACTICE = "This is practice: your first result stands.";

let game = null;
let showing = null; // a token, while the way is being shown
let changes = 0; // of the board or its tiles, so that a slow answer can tell that it is stale
let needed = 0; // swaps from here, or fewer until the server has told
let requests = 0; // for another board

const board = new Board(byId("board"), (pair, glide) => act(() => swap(pair, glide)));
const entry = new Entry(byId("typed"), async (typed, shouldSolve) => {
  const opened = await start(() => typed, { isTyped: true });
  if (opened && shouldSolve) await reveal();
});

async function act(action, complaint = byId("message")) {
  setShowing(null);
  for (const old of document.querySelectorAll("form > .trouble")) old.textContent = "";
  if (game) showStanding();
  else say("");
  try {
    await action();
  } catch (error) {
    showTrouble(complaint, error, () => act(action, complaint));
  }
}

function say(text, isTrouble = false) {
  byId("message").textContent = text;
  byId("message").classList.toggle("trouble", isTrouble);
}

// Why the game cannot be won as it stands, if that is known.
function obstacle() {
  if (game.won) return "";
  if (game.shortest > game.allowed) {
    return `This board cannot be won: it needs ${counted(game.shortest, "swap")}, and has ${game.allowed}.`;
  }
  if (game.over) return "Out of swaps. Solution shows the way.";
  if (needed <= game.left) return "";
  return `Too few swaps are left to win. ${game.isPractice ? PRACTICE : "Undo or Restart can still save the game."}`;
}

// A hint and the way lead to a win, so they are offered only while there can be one.
function showStanding() {
  const focused = document.activeElement;
  say(obstacle() || (game.isPractice ? PRACTICE : ""), obstacle() !== "");
  byId("hint").disabled = byId("show").disabled = game.won || obstacle() !== "";
  if (focused.disabled || !focused.isConnected) board.focus();
}

function render() {
  const [{ left, moves }, focused] = [game, document.activeElement];
  changes++;
  needed = game.leastSwaps;
  board.show(game);
  byId("name").textContent = nameOf(game);
  byId("score").textContent = game.won ? "Solved" : `${counted(left, "swap")} left`;
  listSwaps(byId("history"), game.board.letters, moves);
  byId("undo").disabled = byId("restart").disabled = moves.length === 0;
  byId("reveal").disabled = byId("share").disabled = false;
  byId("solution").hidden = true;
  showEnd(game);
  showStatistics();
  showStanding();
  if (focused.disabled || !isShown(focused)) board.focus();
  // A swap mends at least one tile, so only then can there be too few. Play goes on with no server.
  if (game.misplaced > left && !obstacle()) findWay().then(() => obstacle() && showStanding(), () => {});
}

// Each new board is a step in the browser's history, so Back returns to the game before.
// Play goes on while a slow site is asked, and its board never replaces one begun since.
async function start(fetchBoard, { isTyped = false, isLink = false, mayWait = false } = {}) {
  const [request, before] = [++requests, changes];
  entry.stopWaiting();
  const opened = await Game.open(await fetchBoard(), isTyped);
  if (request !== requests) return;
  if (mayWait && before !== changes) return say("The board has come. Press its button again to leave this game.");
  if (opened.address !== location.hash) {
    history[game && !isLink ? "pushState" : "replaceState"](null, "", opened.address);
  }
  setShowing(null);
  byId("asking").close();
  const isFirst = game === null;
  game = opened;
  game.begin(isTyped);
  render();
  if (!isFirst) board.focus();
  if (game.board.remark) say(game.board.remark, true);
  scrollTo(0, 0);
  return opened;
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
  if (before !== changes) return null;
  needed = path.length;
  return path;
}

// The way, once the player has taken its cost. A hint is of no use in a game that cannot be won.
async function helpingWay(mustWin) {
  const [path, before] = [await findWay(), changes];
  if (path && mustWin && obstacle()) return showStanding();
  return path && (await mayHelp(game)) && before === changes ? path : null;
}

async function reveal() {
  const path = await helpingWay(false);
  if (!path) return;
  game.markHelp();
  showStatistics();
  showSolution(game, path);
  byId("solution").scrollIntoView({ block: "nearest" });
}

function point(path) {
  game.markHelp();
  showStatistics();
  say(`Swap ${describe(path[0], game.letters).join(" and ")}. From here it takes ${counted(path.length, "swap")}.`);
  board.hint(path[0]);
}

async function hint() {
  const path = await helpingWay(true);
  if (path) point(path);
}

async function showTheWay() {
  const token = setShowing({});
  try {
    for (let path = await helpingWay(true); path?.length && showing === token; path = path.slice(1)) {
      point(path);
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

// A page that opens on a bad link falls back on the remembered game, and only then on a new one.
async function playLink([link, ...others] = [location.hash, recall().link].filter(Boolean)) {
  if (!link) return start(() => ask("new", { size: 5 }));
  try {
    await start(() => fromLink(link), { isLink: true });
  } catch (error) {
    if (!error.isRefusal) throw error;
    if (!game) await playLink(others);
    throw refusal(DAMAGED);
  }
}

const clicks = {
  undo: () => setMoves(game.moves.slice(0, -1)),
  restart: () => setMoves([]),
  hint,
  reveal,
  share: () => share(new URL(game.address, location).href, "The link to this board"),
  brag: () => share(asEmoji(game), "Your result"),
};
for (const [id, action] of Object.entries(clicks)) byId(id).onclick = () => game && act(action);
byId("show").onclick = () => game && act(showing ? () => {} : showTheWay);

for (const route of ["new", "daily"]) {
  for (const button of document.querySelectorAll(`[data-${route}]`)) {
    button.onclick = (event) => {
      if (event.detail > 1) return;
      const mayWait = route === "daily";
      act(() => {
        if (mayWait) say("Fetching the board…");
        return start(() => ask(route, { size: Number(button.dataset[route]) }), { mayWait });
      });
    };
  }
}

byId("upload").onsubmit = (event) => {
  event.preventDefault();
  const { file, number } = Object.fromEntries(new FormData(event.target));
  act(async () => {
    await start(() => ask(`upload?number=${encodeURIComponent(number)}`, file));
    byId("upload").reset();
  }, byId("upload-error"));
};
byId("upload").file.onchange = () => (byId("upload").number.value = "");

bindOptions(() => game && board.show(game));

byId("rules").hidden = recall().link !== undefined;
byId("help").onclick = () => {
  byId("rules").hidden = false;
  byId("rules").scrollIntoView();
  byId("understood").focus({ preventScroll: true });
};
byId("understood").onclick = () => {
  byId("rules").hidden = true;
  board.focus();
};

addEventListener("storage", (event) => event.key === STORED && catchUp());
addEventListener("hashchange", () => act(playLink));
act(playLink);
