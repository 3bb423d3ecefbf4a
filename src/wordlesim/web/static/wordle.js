// The Wordle page's controls. The address holds the game, and the server judges it.

import { byId, copy } from "./dom.js";
import { bindOptions } from "./options.js";
import { ask } from "./server.js";
import { NEW_GAME, fromAddress, toAddress } from "./wordle-address.js";
import { asEmoji, showNotes, showPosition, showRanking, showReview } from "./wordle-panels.js";
import { Rows } from "./wordle-rows.js";

const PAUSE_MILLISECONDS = 300; // before a search, as colors are set tap by tap
const HOW = {
  advice: "Type a guess. Then tap its tiles, or press 1 to 5, until the colors match your game.",
  review: "Type the guesses of a finished game. Their colors are worked out for you.",
};

let game = NEW_GAME;
let review = null;
let updates = 0; // so that a slow answer can tell that it is stale

const answerField = byId("finish").answer;
const rows = new Rows(
  byId("rows"),
  byId("keys"),
  (rows, isSmall) => change(game.view === "advice" ? { rows, answer: "" } : { rows, view: "review" }, isSmall),
  () => game.view === "review" && byId("finish").requestSubmit(),
);

// Each change but a small one is a step in the browser's history.
function change(fields, isSmall = false) {
  const before = toAddress(game);
  game = { ...game, ...fields };
  if ("answer" in fields) answerField.value = game.answer;
  history[isSmall || toAddress(game) === before ? "replaceState" : "pushState"](null, "", toAddress(game));
  update();
}

function draw() {
  const isAdvice = game.view === "advice";
  rows.show(game.rows, isAdvice, review?.turns.map(({ colors }) => colors));
  byId("advice").hidden = byId("review-view").ariaPressed = !isAdvice;
  byId("review").hidden = byId("advice-view").ariaPressed = isAdvice;
  byId("how").textContent = isAdvice ? HOW.advice : HOW.review;
  byId("hard").checked = game.mode === "hard";
  byId("lists").value = game.lists;
}

function setWaiting(element, text = "") {
  element.textContent = text;
  element.ariaBusy = String(text !== "");
}

function clearAnswers() {
  review = null;
  rows.mark([]);
  showNotes([]);
  showRanking([]);
  byId("result").hidden = true;
  byId("count").classList.remove("trouble");
  for (const id of ["count", "waiting", "likeliest", "error"]) setWaiting(byId(id));
}

async function update() {
  const number = ++updates;
  const isStale = () => number !== updates;
  clearAnswers();
  draw();
  try {
    if (game.view === "advice") await advise(isStale);
    if (game.view === "result" && !isStale()) await judge(isStale);
  } catch (error) {
    if (isStale()) return;
    for (const waiting of document.querySelectorAll("[aria-busy=true]")) setWaiting(waiting);
    byId("error").textContent = error.message;
    byId("error").scrollIntoView({ block: "nearest" });
  }
}

async function advise(isStale) {
  const wantsGuesses = byId("best").open;
  setWaiting(byId("count"), "Counting…");
  if (wantsGuesses) setWaiting(byId("waiting"), "Searching for the best guesses…");
  const position = await ask("wordle/position", game);
  if (isStale()) return;
  setWaiting(byId("count"));
  showPosition(position);
  rows.mark(position.contradiction);
  if (position.over) {
    setWaiting(byId("waiting"));
    byId("waiting").textContent = "There is no next guess.";
  } else if (wantsGuesses) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
    const found = isStale() || (await ask("wordle/advice", game));
    if (isStale()) return;
    setWaiting(byId("waiting"));
    showRanking(found.guesses, play);
  }
}

function play(word) {
  rows.put(word);
  rows.focus();
  byId("rows").scrollIntoView({ block: "nearest" });
}

async function judge(isStale) {
  setWaiting(byId("count"), "Reviewing…");
  byId("count").scrollIntoView({ block: "nearest" });
  const found = await ask("wordle/review", game);
  if (isStale()) return;
  review = found;
  setWaiting(byId("count"));
  showReview(review);
  draw();
  byId("brag").scrollIntoView({ block: "nearest" });
}

function openAddress() {
  const found = fromAddress(location.hash);
  game = found ?? NEW_GAME;
  answerField.value = game.answer;
  update();
  if (!found) byId("error").textContent = "This link is cut off or damaged. Ask for it again.";
}

byId("advice-view").onclick = () => change({ view: "advice" });
byId("review-view").onclick = () => change({ view: game.rows.at(-1)?.[1] === "GGGGG" ? "result" : "review" });
byId("clear").onclick = () => {
  rows.stopTyping();
  change({ rows: [], answer: "", view: game.view === "advice" ? "advice" : "review" });
};
byId("hard").onchange = ({ target }) => change({ mode: target.checked ? "hard" : "normal" });
byId("lists").onchange = ({ target }) => change({ lists: target.value });
byId("best").ontoggle = ({ target }) => target.open && update();
byId("brag").onclick = async () => (byId("copied").textContent = await copy(asEmoji(review, game.mode), "Your result"));
byId("finish").onsubmit = (event) => {
  event.preventDefault();
  if (rows.draft) byId("error").textContent = "A guess is not finished.";
  else change({ view: "result", answer: answerField.value.toLowerCase() });
};

bindOptions(draw);
addEventListener("hashchange", openAddress);
openAddress();
