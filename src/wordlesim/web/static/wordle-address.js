// A Wordle game in the address, such as #rows=crane:BYBBG,slate:BBGBG&mode=hard.

export const MOST_ROWS = 6;
export const NEW_GAME = { rows: [], view: "advice", mode: "normal", lists: "nyt", answer: "" };
const FORMS = {
  rows: /^([a-z]{5}:[BYG]{5},){1,6}$/i,
  view: /^(advice|review|result),$/,
  mode: /^(normal|hard),$/,
  lists: /^(nyt|odds|original),$/,
  answer: /^[a-z]{5},$/i,
};

export function toAddress(game) {
  const fields = Object.entries({ ...game, rows: game.rows.map((row) => row.join(":")).join(",") });
  const changed = fields.filter(([name, value]) => value !== String(NEW_GAME[name]));
  return `#${changed.map(([name, value]) => `${name}=${value}`).join("&")}`;
}

// The game, or null if the address is damaged.
export function fromAddress(hash) {
  const fields = [...new URLSearchParams(hash.slice(1))];
  if (!fields.every(([name, value]) => Object.hasOwn(FORMS, name) && FORMS[name].test(`${value},`))) return null;
  const { rows, ...rest } = Object.fromEntries(fields);
  const pairs = rows?.split(",").map((row) => [row.slice(0, 5).toLowerCase(), row.slice(6).toUpperCase()]);
  return { ...NEW_GAME, ...rest, rows: pairs ?? [] };
}
