// What the browser keeps: options, a typed board, and for each recent board its moves, its help and its first result.

export const STORED = "wordlesim-waffle";
const KEPT_GAMES = 30;
const KEPT_RESULTS = 1000;

// Storage may be switched off or full, and then this copy lasts as long as the page.
let unsaved = null;

export function recall() {
  try {
    const stored = unsaved ?? JSON.parse(localStorage.getItem(STORED));
    return stored?.version === 1 ? stored : {};
  } catch {
    return {};
  }
}

export function remember(fields) {
  const stored = { ...recall(), ...fields, version: 1 };
  try {
    localStorage.setItem(STORED, JSON.stringify(stored));
    unsaved = null;
  } catch {
    unsaved = stored;
  }
}

// Keep a value under a board's link in one of the tables, or with undefined drop it.
export function keep(table, link, value) {
  const others = Object.entries(recall()[table] ?? {}).filter(([other]) => other !== link);
  const entries = value === undefined ? others : [...others, [link, value]];
  remember({ [table]: Object.fromEntries(entries.slice(table === "games" ? -KEPT_GAMES : -KEPT_RESULTS)) });
}

export function statistics() {
  return { played: 0, won: 0, stars: 0, streak: 0, best: 0, ...recall().statistics };
}

export function endStreak() {
  remember({ statistics: { ...statistics(), streak: 0 } });
}

// Only a win without help counts as one. Help has already ended the streak that there was then.
export function count({ won, helped, stars }) {
  const totals = statistics();
  const counts = won && !helped;
  const streak = won || helped ? totals.streak + counts : 0;
  remember({
    statistics: {
      played: totals.played + 1,
      won: totals.won + counts,
      stars: totals.stars + counts * stars,
      streak,
      best: Math.max(totals.best, streak),
    },
  });
}
