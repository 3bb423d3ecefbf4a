// Each move on the Wordle page, as a function from a state to the fields that change.

import { NEXT_COLOR } from "./dom.js";
import { BLANK, IDLE, LENGTH, freeRow, isColored, isWon, scoredRows, typedRow, unsureRow } from "./wordle-game.js";

// A result lasts only as long as the game that it is of.
const reopened = ({ view }) => ({ view: view === "result" ? "review" : view });

// That a guess won holds only while it is the last one, and has no colors of the player's.
function withRows(game, rows, at) {
  const last = rows.at(-1);
  const won = game.won && last?.word === game.rows.at(-1).word && !isColored(last);
  return { ...reopened(game), rows, won, at: Math.max(0, Math.min(at, rows.length - 1)) };
}

export const withAnswer = (game, answer) => ({ ...reopened(game), answer: answer.slice(0, LENGTH), won: false, typing: "answer" });
export const clear = (game) => ({ ...withRows(game, [], 0), ...IDLE, answer: "" });
export const win = ({ view }) => ({ ...IDLE, won: true, answer: "", view: view === "advice" ? view : "result" });
export const toAdvice = ({ typing }) => ({ view: "advice", ...(typing === "answer" && { typing: "new" }) });

const without = (game, row) => ({ ...withRows(game, game.rows.toSpliced(row, 1), row), ...IDLE });
export const remove = (game, row) => (game.rows.length > 1 ? without(game, row) : clear(game));

export function retype(game, row) {
  return { ...reopened(game), at: row, draft: "", typing: game.typing === "again" && game.at === row ? "new" : "again" };
}

// To go on to a new row confirms the colors that were set.
export function add(game, word) {
  if (freeRow(game) < 0) return {};
  const earlier = game.rows.map((row) => ({ ...row, sure: isColored(row) }));
  return { ...withRows(game, [...earlier, { word, colors: BLANK, sure: false }], earlier.length), ...IDLE };
}

// A retyped row keeps the colors that the player gave it, but they must be confirmed again.
function replace(game, word) {
  const rows = game.rows.with(game.at, { ...game.rows[game.at], word, sure: false });
  return { ...withRows(game, rows, game.at), ...IDLE };
}

// In a review, the letters that follow the last possible guess are the answer.
export function isInAnswer(game) {
  return game.typing === "answer" || (game.view !== "advice" && typedRow(game) < 0 && !isWon(game));
}

export function type(game, letter) {
  if (isInAnswer(game)) return withAnswer(game, game.answer + letter);
  if (typedRow(game) < 0) return {};
  const draft = game.draft + letter;
  if (draft.length < LENGTH) return { ...reopened(game), draft };
  return game.typing === "again" ? replace(game, draft) : add(game, draft);
}

// Backspace goes on into the last row unless that is confirmed, and never takes the player's colors away.
// In Advice a row that the answer colors counts as confirmed, since the advice rests on it.
export function erase(game) {
  const { typing, draft, answer } = game;
  if (answer && isInAnswer(game)) return withAnswer(game, answer.slice(0, -1));
  if (typing === "answer") return {};
  const rows = game.view === "advice" ? scoredRows(game) : game.rows;
  const last = rows.at(-1);
  if (draft || typing === "again" || !last || last.sure) return { draft: draft.slice(0, -1) };
  const reopen = isColored(last) ? retype : without;
  return { ...reopen(game, game.rows.length - 1), draft: last.word.slice(0, -1) };
}

// A tile goes on from the color that it shows. Beside an answer, a row that is turned all gray
// counts as confirmed, or it would pass for one without colors and take the answer's again.
export function cycle(game, row, place) {
  const { word, colors } = scoredRows(game)[row];
  const next = [...colors].with(place, NEXT_COLOR[colors[place]]).join("");
  const withColors = (sure) => withRows(game, game.rows.with(row, { word, colors: next, sure }), row);
  const isOverruled = scoredRows({ ...game, ...withColors(false) })[row].colors !== next;
  return { ...withColors(isOverruled), ...(game.typing === "again" && row !== game.at && IDLE) };
}

export function confirm(game) {
  const row = unsureRow(game);
  if (row < 0 || game.typing === "again") return {};
  const rows = game.rows.with(row, { ...game.rows[row], sure: true });
  const next = unsureRow({ ...game, rows, at: row });
  return withRows(game, rows, next < 0 ? row : next);
}
