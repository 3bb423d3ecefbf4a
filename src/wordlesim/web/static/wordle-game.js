// The state of the Wordle page, and each move as a function from a state to the fields that change.

import { NEXT_COLOR } from "./dom.js";

export const [MOST_ROWS, LENGTH] = [6, 5];
export const [BLANK, WIN] = ["BBBBB", "GGGGG"];
export const NEW_GAME = {
  rows: [], // each has a word, its colors, and whether the player is `sure` of them
  view: "advice", // or "review", which takes a game in, or its "result"
  mode: "normal",
  lists: "nyt",
  answer: "",
  at: 0, // the row being worked on
  typing: "new", // where letters go: to a "new" row, to the row `at` "again", or to the "answer"
  draft: "", // the letters of a row so far
  best: false, // whether these panels are open
  left: false,
};
export const IDLE = { typing: "new", draft: "" };

export const isColored = ({ colors, sure }) => sure || colors !== BLANK;
export const isWon = ({ rows }) => rows.at(-1)?.colors === WIN;
export const answerOf = (game) => game.answer || (isWon(game) ? game.rows.at(-1).word : "");
export const canReview = (game) => game.rows.length > 0 && answerOf(game).length === LENGTH;

// The row whose colors must be confirmed next, or -1.
export const unsureRow = ({ rows, at }) => (rows[at]?.sure === false ? at : rows.findIndex(({ sure }) => !sure));

// The row that letters go to, or -1.
export function typedRow(game) {
  if (game.typing === "again") return game.at;
  return game.typing === "new" && game.rows.length < MOST_ROWS && !isWon(game) ? game.rows.length : -1;
}

// A result lasts only as long as the game that it is of.
const reopened = ({ view }) => ({ view: view === "result" ? "review" : view });

function withRows(game, rows, at) {
  const answer = rows.length && game.view !== "advice" ? game.answer : "";
  return { ...reopened(game), rows, answer, at: Math.max(0, Math.min(at, rows.length - 1)) };
}

export const withAnswer = (game, answer) => ({ ...reopened(game), answer: answer.slice(0, LENGTH) });
export const clear = (game) => ({ ...withRows(game, [], 0), ...IDLE });
export const remove = (game, row) => ({ ...withRows(game, game.rows.toSpliced(row, 1), row), ...IDLE });

export function retype(game, row) {
  return { ...reopened(game), at: row, draft: "", typing: game.typing === "again" && game.at === row ? "new" : "again" };
}

// A retyped row keeps its colors. To go on to a new row confirms those that were set.
export function put(game, word) {
  const isNew = game.typing !== "again";
  const rows = isNew
    ? [...game.rows.map((row) => ({ ...row, sure: isColored(row) })), { word, colors: BLANK, sure: false }]
    : game.rows.with(game.at, { ...game.rows[game.at], word, sure: false });
  return { ...withRows(game, rows, isNew ? game.rows.length : game.at), ...IDLE };
}

export function type(game, letter) {
  if (typedRow(game) < 0) return game.view === "review" && !isWon(game) ? withAnswer(game, game.answer + letter) : {};
  const draft = game.draft + letter;
  return draft.length === LENGTH ? put(game, draft) : { ...reopened(game), draft };
}

// Backspace goes on into the last row, but never takes colors away.
export function erase(game) {
  const { rows, typing, draft, answer, view } = game;
  const isInAnswer = typing === "answer" || (view !== "advice" && answer && typedRow(game) < 0);
  if (isInAnswer) return withAnswer(game, answer.slice(0, -1));
  if (draft || typing === "again" || !rows.length) return { draft: draft.slice(0, -1) };
  const reopen = isColored(rows.at(-1)) ? retype : remove;
  return { ...reopen(game, rows.length - 1), draft: rows.at(-1).word.slice(0, -1) };
}

export function cycle(game, row, place) {
  const { word, colors } = game.rows[row];
  const next = [...colors].with(place, NEXT_COLOR[colors[place]]).join("");
  const rows = game.rows.with(row, { word, colors: next, sure: false });
  return { ...withRows(game, rows, row), ...(game.typing === "again" && row !== game.at && IDLE) };
}

export function confirm(game) {
  const row = unsureRow(game);
  if (row < 0 || game.typing === "again") return {};
  const rows = game.rows.with(row, { ...game.rows[row], sure: true });
  const next = unsureRow({ rows, at: row });
  return withRows(game, rows, next < 0 ? row : next);
}

export function win({ rows, view }) {
  const won = rows.with(-1, { ...rows.at(-1), colors: WIN, sure: true });
  return { ...IDLE, rows: won, answer: "", view: view === "advice" ? view : "result" };
}

// Rows without colors take those that a review has worked out.
export function toAdvice({ rows, typing }, turns) {
  const filled = rows.map((row, index) => (turns && !isColored(row) ? { ...row, colors: turns[index].colors, sure: true } : row));
  return { view: "advice", rows: filled, ...(typing === "answer" && { typing: "new" }) };
}
