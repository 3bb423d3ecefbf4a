// What the Wordle page shows of the server's answers: the words left, the best guesses and a review.

import { byId, make, squareOf } from "./dom.js";
import { MOST_ROWS, answerOf, misfitRows } from "./wordle-game.js";

const SVG = "http://www.w3.org/2000/svg";
const LEAST_BARS = 8; // that a chart has room for, so that a few do not fill it

const many = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function showNotes(notes) {
  byId("notes").textContent = notes.map((note) => `${note[0].toUpperCase()}${note.slice(1)}.`).join(" ");
}

function misfitNotes(game) {
  return misfitRows(game).map((row) => `the colors that you gave row ${row + 1} do not fit the answer '${answerOf(game)}'`);
}

function standing({ count, contradiction, widened, won }, game) {
  const rows = new Intl.ListFormat("en").format(contradiction.map((row) => String(row + 1)));
  if (contradiction.length > 1) return `Rows ${rows} contradict each other`;
  if (contradiction.length) return `No word can give the colors of row ${rows}`;
  if (won && misfitRows(game).includes(game.rows.length - 1)) return "Check the colors: the answer is another word";
  if (won) return "Solved. Review tells how well.";
  const isFull = game.rows.length === MOST_ROWS;
  if (!count) return `${isFull ? "Out of guesses. " : ""}Check the colors: no word that we know fits`;
  const left = `${isFull ? "Out of guesses, with " : ""}${many(count, "word")} left`;
  return widened ? `${left}. Check the colors: no usual answer fits` : left;
}

export function showPosition(position, game) {
  const { count, words, notes, contradiction, widened, won } = position;
  byId("count").textContent = standing(position, game);
  byId("count").classList.toggle("trouble", contradiction.length > 0 || (widened && !won));
  showNotes([...misfitNotes(game), ...notes]);
  const more = count > words.length ? `, and ${many(count - words.length, "rarer one")}` : "";
  byId("likeliest").textContent = count ? `Commonest first: ${words.join(" ")}${more}` : "None.";
}

export function showRanking(guesses, onPlay) {
  const lines = guesses.map(({ word, wins, guesses, candidate }) => {
    const button = make("button", { ariaLabel: `Play ${word}`, onclick: () => onPlay(word) }, word);
    const mark = make("span", { className: "soft" }, candidate ? " could win" : "");
    return make("tr", {}, make("td", {}, button, mark), make("td", {}, wins), make("td", {}, guesses));
  });
  byId("ranking").tBodies[0].replaceChildren(...lines);
  byId("ranking").hidden = !lines.length;
  const legend = guesses.every(({ exact }) => exact)
    ? "These figures and their order are proven, with best play from here on."
    : "The search did not finish, so a better guess may exist. ≥ and ≤ mark bounds, and ~ an estimate.";
  byId("legend").textContent = lines.length ? legend : "";
}

function shape(tag, attributes) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

// A bar for each group, on the scale of both of a turn's charts.
function chart(caption, sizes, { split, best_split }, landed) {
  const [width, height] = [Math.max(split.length, best_split.length, LEAST_BARS), Math.max(split[0], best_split[0])];
  const bars = shape("svg", { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none", "aria-hidden": true });
  bars.append(...sizes.map((size, x) => shape("rect", { x, y: height - size, width: 0.8, height: size })));
  const place = sizes.indexOf(landed);
  bars.children[place].classList.add("landed");
  const pointer = make("span", { className: "landed pointer", ariaHidden: "true" }, "▼");
  pointer.style.left = `${(100 * (place + 0.4)) / width}%`;
  const facts = `${many(sizes.length, "group")}, largest ${sizes[0].toLocaleString("en")}`;
  return make("figure", {}, pointer, bars, make("figcaption", {}, make("b", {}, caption), make("br", {}), facts));
}

const outcome = ({ colors, left }) => (colors === "GGGGG" ? "solved" : `${left.toLocaleString("en")} left`);

function turnPanel(turn, index) {
  const { guess, best, skill, luck, candidates, left, exact } = turn;
  const title = make("h3", {}, `${index + 1}. ${guess.toUpperCase()}`, make("span", {}, ` skill ${skill}, luck ${luck}`));
  const charts = [
    chart(`Yours: ${guess}`, turn.split, turn, left),
    chart(`${exact ? "Best" : "Best found"}: ${best}`, turn.best_split, turn, turn.best_left),
  ];
  const words = make("p", {}, `${many(candidates, "word")}, then ${outcome(turn)}`);
  return make("li", { className: "panel" }, title, words, make("div", { className: "pair" }, ...charts));
}

function totals({ won, over, turns, skill, luck }) {
  return `${over ? `${won ? turns.length : "X"}/${MOST_ROWS}` : "Unfinished"}, skill ${skill}, luck ${luck}`;
}

export function showReview(review, game) {
  byId("count").textContent = byId("totals").textContent = totals(review);
  byId("lesson").textContent = review.verdict;
  byId("copied").textContent = "";
  byId("estimates").hidden = review.exact;
  byId("turns").replaceChildren(...review.turns.map(turnPanel));
  showNotes([...misfitNotes(game), ...review.notes]);
}

export function asEmoji(review, mode) {
  const line = (turn) => `${[...turn.colors].map(squareOf).join("")} ${outcome(turn)}, skill ${turn.skill}, luck ${turn.luck}`;
  return [`Wordle review${mode === "hard" ? ", hard mode" : ""}: ${totals(review)}`, "", ...review.turns.map(line)].join("\n");
}
