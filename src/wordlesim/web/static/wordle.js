// The Wordle page's controls. The address holds what the player entered, and the server judges the game.

import { byId, colorName, copy, counted, isShown } from "./dom.js";
import { bindOptions } from "./options.js";
import { ask } from "./server.js";
import { recall, remember } from "./storage.js";
import { fromAddress, optionsOf, toAddress } from "./wordle-address.js";
import { BLANK, IDLE, NEW_GAME, answerOf, canReview, isColored, mayHaveWon, scoredRows, typedRow, unsureRow } from "./wordle-game.js";
import * as moves from "./wordle-moves.js";
import { asEmoji, showNotes, showPosition, showRanking, showReview } from "./wordle-panels.js";
import { buildRows, drawRows, markRows, scrollToRow } from "./wordle-rows.js";

let game = NEW_GAME;
let asked = null; // the latest question for the server, with the `review` that it gave or that it `hasFailed`
let pastCount = null; // how many past answers the server knows, once it has said
let isPointing = false; // whether a pointer was used after the last key

const listsInUse = () => game.lists || (pastCount ? "odds" : "nyt");
const savedOptions = () => optionsOf(String(recall().wordle ?? ""));

const answerField = byId("finish").answer;
const focusRows = () => byId("rows").focus({ preventScroll: true });

// A change of the words, the outcome, the view or the options is a step in the browser's history.
function change(fields) {
  const step = ({ rows, won, view, mode, lists }) => String([rows.map(({ word }) => word), won, view, mode, lists]);
  const before = game;
  game = { ...game, ...fields };
  if (game.view === "result" && !canReview(game)) game.view = "review";
  if (step(game) === step(before)) history.replaceState(null, "", toAddress(game));
  else {
    history.replaceState(null, "", toAddress({ ...before, ...IDLE }));
    history.pushState(null, "", toAddress(game));
  }
  update();
}

function instruction() {
  const { rows, view, typing, at } = game;
  if (typing === "again") return `Type row ${at + 1} again. ✎ or Escape keeps it, and × removes it.`;
  if (!rows.length) return view === "advice" ? "Type your first guess." : "Type the guesses of a finished game.";
  if (view === "advice") {
    const unsure = rows[unsureRow(game)];
    if (unsure && unsure !== rows[at]) {
      return `Color ${unsure.word.toUpperCase()}: tap its tiles. The keys 1 to 5 are on ${rows[at].word.toUpperCase()}.`;
    }
    if (unsure) return `Color ${unsure.word.toUpperCase()}: tap its tiles, or press 1 to 5.`;
    return game.answer && !rows.every(isColored) ? "Rows that you did not color take their colors from the answer." : "";
  }
  if (canReview(game)) return "";
  return mayHaveWon(game) ? "Did the last guess win? If not, give the answer." : "Give the answer.";
}

function draw() {
  const { view, at } = game;
  const rows = scoredRows(game);
  const focused = document.activeElement;
  const unsure = unsureRow(game);
  const isAdvice = view === "advice";
  drawRows(game, asked.review?.turns);
  document.title = isAdvice ? "Wordle advice" : "Wordle review";
  document.body.dataset.view = view;
  byId("advice").hidden = byId("review-view").ariaPressed = !isAdvice;
  byId("advice-view").ariaPressed = isAdvice;
  byId("result").hidden = !asked.review;
  byId("how").textContent = instruction();
  byId("confirm").hidden = !isAdvice || unsure < 0 || game.typing === "again";
  byId("confirm").textContent = rows[unsure]?.colors === BLANK ? "All are gray" : "Confirm the colors";
  byId("won").hidden = !mayHaveWon(game) || game.typing === "again";
  byId("won").textContent = `${rows.at(-1)?.word.toUpperCase()} won`;
  byId("finish").hidden = !game.answer && game.typing !== "answer" && (isAdvice || !rows.length);
  if (answerField.value !== game.answer) answerField.value = game.answer;
  answerField.classList.toggle("next", moves.isInAnswer(game) && (view === "review" || game.typing === "answer"));
  for (const panel of ["best", "left"]) byId(panel).open = game[panel];
  byId("hard").checked = game.mode === "hard";
  byId("lists").value = listsInUse();
  const spoken = rows[at] && `Row ${at + 1}, ${rows[at].word}: ${isAdvice ? [...rows[at].colors].map(colorName).join(" ") : ""}`;
  byId("typing").textContent = [...game.draft.toUpperCase()].join(" ") || spoken;
  if (focused.disabled || !isShown(focused)) focusRows();
}

function setWaiting(element, text = "") {
  element.textContent = text;
  element.ariaBusy = String(text !== "");
}

function showError(message, canRetry = false) {
  byId("error").textContent = message;
  byId("retry").hidden = !canRetry;
  if (message) byId("trouble").scrollIntoView({ block: "nearest" });
}

// Draw the state, and ask the server if the question is a new one. A late answer to an old one is dropped.
async function update() {
  const { view, mode, lists, best } = game;
  const rows = scoredRows(game);
  const answer = answerOf(game);
  const key = JSON.stringify([rows, view, mode, lists, best, answer]);
  if (key === asked?.key) {
    if (!asked.hasFailed) showError("");
    return draw();
  }
  const question = (asked = { key });
  const body = { rows: rows.map(({ word, colors }) => [word, colors]), mode, answer };
  const request = async (route) => {
    const found = await ask(`wordle/${route}`, { ...body, lists: listsInUse() });
    if (question !== asked) throw new Error("The game has changed.");
    return found;
  };
  markRows({});
  showNotes([]);
  showRanking([]);
  showError("");
  byId("count").classList.remove("trouble");
  for (const id of ["count", "waiting", "likeliest"]) setWaiting(byId(id));
  draw();
  try {
    if (pastCount === null) await learnPast();
    if (question !== asked) return;
    if (view === "advice") await advise(request);
    if (view === "result") await judge(request);
  } catch (error) {
    if (question !== asked) return;
    for (const waiting of document.querySelectorAll("[aria-busy=true]")) setWaiting(waiting);
    question.hasFailed = true;
    showError(error.message, !error.isRefusal);
  }
}

async function learnPast() {
  pastCount = (await ask("wordle/past", {})).count;
  if (pastCount) byId("odds").textContent = `NYT, today’s odds, knowing ${counted(pastCount, "past answer")}`;
  byId("lists").value = listsInUse();
}

async function advise(request) {
  if (unsureRow(game) >= 0) {
    for (const id of ["waiting", "likeliest"]) byId(id).textContent = "Confirm the colors first.";
    return;
  }
  setWaiting(byId("count"), "Counting…");
  if (game.best) setWaiting(byId("waiting"), "Searching for the best guesses…");
  const position = await request("position");
  setWaiting(byId("count"));
  showPosition(position, game);
  markRows(position);
  const guesses = game.best && !position.over ? (await request("advice")).guesses : [];
  setWaiting(byId("waiting"));
  if (position.over) byId("waiting").textContent = "There is no next guess.";
  showRanking(guesses, (word) => {
    change(moves.add(game, word));
    focusRows();
    scrollToRow(game.at);
  });
}

async function judge(request) {
  setWaiting(byId("count"), "Reviewing…");
  const review = await request("review");
  asked.review = review;
  setWaiting(byId("count"));
  showReview(review, game);
  draw();
  byId("brag").scrollIntoView({ block: "nearest" });
}

// Letters left in a row do not count once the player has gone on to the answer.
function finish() {
  const row = typedRow(game);
  if (game.draft && row >= 0) showError(`Row ${row + 1} is not finished.`);
  else if (canReview(game)) {
    change({ ...IDLE, view: "result" });
    focusRows();
  } else if (!game.rows.length) showError("Type a guess first.");
  else if (game.answer) showError("The answer needs five letters.");
  else showError(mayHaveWon(game) ? `Give the answer, or choose “${byId("won").textContent}”.` : "Give the answer.");
}

// Make a change that a key asked for, and bring the place of the next letter into view.
// A new row brings the buttons that ask about it too, if there is room for both.
function write(fields) {
  const rowCount = game.rows.length;
  change(fields);
  if (game.rows.length > rowCount) byId("standing").scrollIntoView({ block: "nearest" });
  if (moves.isInAnswer(game)) answerField.scrollIntoView({ block: "nearest" });
  else scrollToRow(typedRow(game) < 0 ? game.at : typedRow(game));
}

function changeRow(fields) {
  change(fields);
  scrollToRow(game.at);
}

function press(key) {
  const canColor = game.view === "advice" && game.rows.length && (game.typing === "again" || !game.draft);
  if (key === "Enter") game.view === "advice" ? changeRow(moves.confirm(game)) : finish();
  else if (key === "Escape") change(IDLE);
  else if (key === "Backspace") write(moves.erase(game));
  else if (/[a-z]/i.test(key)) write(moves.type(game, key.toLowerCase()));
  else if (canColor) changeRow(moves.cycle(game, game.at, key - 1));
}

// The arrows choose a row wherever the keys 1 to 5 would color it, except that a menu keeps its own.
function onKeyDown(event) {
  const { key, target } = event;
  isPointing = false;
  if (event.ctrlKey || event.metaKey || event.altKey || target === answerField) return;
  const canChoose = target === byId("rows") || (game.view === "advice" && game.rows.length > 0);
  const step = canChoose && { ArrowUp: -1, ArrowDown: 1 }[key];
  if (target === byId("lists") && (step || /^[1-5]$/.test(key))) return;
  const isEnter = key === "Enter" && !target.matches("a, button, summary");
  if (!step && !isEnter && !/^([a-z1-5]|Backspace|Escape)$/i.test(key)) return;
  event.preventDefault();
  focusRows();
  if (!step) press(key);
  else if (game.rows[game.at + step] && game.typing !== "again") changeRow({ at: game.at + step });
}

function setOption(fields) {
  change(fields);
  remember({ wordle: toAddress({ ...NEW_GAME, ...savedOptions(), ...fields }) });
}

function openAddress() {
  const fresh = { ...NEW_GAME, ...savedOptions() };
  const found = location.hash ? fromAddress(location.hash) : fresh;
  game = found ?? fresh;
  if (found) return change({});
  update();
  showError("This link is cut off or damaged. Ask for it again.");
}

buildRows({
  onTile: (row, place) => change(moves.cycle(game, row, place)),
  onRetype: (row) => change(moves.retype(game, row)),
  onRemove: (row) => change(moves.remove(game, row)),
  onKey: press,
});
byId("advice-view").onclick = () => change(moves.toAdvice(game));
byId("review-view").onclick = () => change({ view: "result" });
byId("clear").onclick = () => change(moves.clear(game));
byId("confirm").onclick = () => change(moves.confirm(game));
byId("won").onclick = () => change(moves.win(game));
byId("retry").onclick = () => {
  asked = null;
  update();
};
byId("rows").onclick = () => game.typing === "answer" && change({ typing: "new" });
byId("hard").onchange = ({ target }) => setOption({ mode: target.checked ? "hard" : "normal" });
byId("lists").onchange = ({ target }) => {
  setOption({ lists: target.value });
  if (isPointing) focusRows();
};
for (const panel of ["best", "left"]) {
  byId(panel).ontoggle = ({ target }) => target.open !== Boolean(game[panel]) && change({ [panel]: target.open });
}
byId("brag").onclick = async () => (byId("copied").textContent = await copy(asEmoji(asked.review, game.mode), "Your result"));
byId("link").onclick = async () => (byId("copied").textContent = await copy(location.href, "The link, which shows the answer,"));
answerField.onfocus = () => change({ ...(game.typing === "again" && IDLE), typing: "answer" });
answerField.oninput = () => change(moves.withAnswer(game, answerField.value.toLowerCase().replace(/[^a-z]/g, "")));
byId("finish").onsubmit = (event) => {
  event.preventDefault();
  finish();
};
// Or Enter would press again the button that was last clicked.
addEventListener("click", ({ detail, target }) => detail && target.matches("button") && focusRows());
addEventListener("pointerdown", () => (isPointing = true));
addEventListener("keydown", onKeyDown);
addEventListener("hashchange", openAddress);

bindOptions(draw);
openAddress();
