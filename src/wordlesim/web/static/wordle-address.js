// The page's state in the address, such as #v=3&mode=hard&rows=crane:BYBBG,slate?BBGBG.
// A ? stands before colors that are not confirmed. An address with no `v` is of version 1.

import { BLANK, NEW_GAME, canReview } from "./wordle-game.js";

const FORMS = {
  v: /^[23],$/,
  rows: /^([a-z]{5}[:?][BYG]{5},){1,6}$/i,
  view: /^(advice|review|result),$/,
  mode: /^(normal|hard),$/,
  lists: /^(nyt|odds|original),$/,
  answer: /^[a-z]{1,5},$/i,
  won: /^true,$/,
  at: /^[0-5],$/,
  typing: /^(new|again|answer),$/,
  draft: /^[a-z]{1,4},$/,
  best: /^true,$/,
  left: /^true,$/,
};

// The options and the view come before the rows, so that a review's link which is cut
// among its rows still says that an answer should follow.
export function toAddress(game) {
  const rows = game.rows.map(({ word, colors, sure }) => `${word}${sure ? ":" : "?"}${colors}`).join(",");
  const { mode, lists, view } = game;
  const changed = Object.entries({ mode, lists, view, ...game, rows }).filter(([name, value]) => String(value) !== String(NEW_GAME[name]));
  return `#v=3${changed.map(([name, value]) => `&${name}=${value}`).join("")}`;
}

const readRow = (text) => ({ word: text.slice(0, 5).toLowerCase(), colors: text.slice(6).toUpperCase(), sure: text[5] === ":" });

// In a review of version 1, grays were colors never set. With those alone and no answer, the last guess won.
function fromVersion1(game) {
  const at = Math.max(0, game.rows.length - 1);
  if (game.view === "advice") return { ...game, at };
  const rows = game.rows.map((row) => ({ ...row, sure: row.colors !== BLANK }));
  const won = game.view === "result" && !game.answer && rows.length > 0 && rows.every(({ sure }) => !sure);
  return { ...game, at, rows, won };
}

// The state, or null if the address is damaged. Before version 3, to name no lists meant the NYT's.
export function fromAddress(hash) {
  const fields = [...new URLSearchParams(hash.slice(1))];
  if (!fields.every(([name, value]) => Object.hasOwn(FORMS, name) && FORMS[name].test(`${value},`))) return null;
  const { v, rows, answer = "", at = 0, ...rest } = Object.fromEntries(fields);
  const game = { ...NEW_GAME, ...rest, rows: rows?.split(",").map(readRow) ?? [], answer: answer.toLowerCase(), at: Number(at) };
  if ((game.at || game.typing === "again") && !game.rows[game.at]) return null;
  if (game.won && !game.rows.length) return null;
  // Only version 1 wrote a result with no answer, and no version wrote one with half an answer.
  if (game.view === "result" && !canReview(game) && (v || answer)) return null;
  if (v === "3") return game;
  return { ...(v ? game : fromVersion1(game)), lists: game.lists || "nyt" };
}

// Only the options that an address names, which are those that the player chose.
export function optionsOf(hash) {
  const named = new URLSearchParams(hash.slice(1));
  const game = fromAddress(hash) ?? NEW_GAME;
  return { mode: game.mode, lists: named.has("lists") ? game.lists : "" };
}
