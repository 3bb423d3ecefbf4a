// The state of the Wordle page, which is only what the player entered, and what follows from it.

export const [MOST_ROWS, LENGTH] = [6, 5];
export const [BLANK, WIN] = ["BBBBB", "GGGGG"];
export const NEW_GAME = {
  rows: [], // each has a word, the colors that the player gave it, and whether they are `sure` of them
  view: "advice", // or "review", which takes a game in, or its "result"
  mode: "normal",
  lists: "", // until the player chooses, the server's default
  answer: "",
  won: false, // whether the player said that the last guess won
  at: 0, // the row being worked on
  typing: "new", // where letters go: to a "new" row, to the row `at` "again", or to the "answer"
  draft: "", // the letters of a row so far
  best: false, // whether these panels are open
  left: false,
};
export const IDLE = { typing: "new", draft: "" };

// The colors that Wordle gives a guess.
export function score(guess, answer) {
  const unmatched = [...answer].filter((letter, place) => letter !== guess[place]);
  const colors = [...guess].map((letter, place) => {
    if (letter === answer[place]) return "G";
    if (!unmatched.includes(letter)) return "B";
    unmatched.splice(unmatched.indexOf(letter), 1);
    return "Y";
  });
  return colors.join("");
}

export const isColored = ({ colors, sure }) => sure || colors !== BLANK;

// The answer, or "" while it is unknown or half typed.
export function answerOf({ rows, answer, won }) {
  if (answer) return answer.length === LENGTH ? answer : "";
  const last = rows.at(-1);
  return last && (won || last.colors === WIN) ? last.word : "";
}

// The rows as they are shown and judged. Those that the player did not color follow from the answer.
export function scoredRows(game) {
  const answer = answerOf(game);
  return game.rows.map((row) => (answer && !isColored(row) ? { word: row.word, colors: score(row.word, answer), sure: true } : row));
}

// The rows whose colors the answer contradicts.
export function misfitRows(game) {
  const answer = answerOf(game);
  return scoredRows(game).flatMap(({ word, colors }, row) => (answer && colors !== score(word, answer) ? [row] : []));
}

export const isWon = (game) => scoredRows(game).at(-1)?.colors === WIN && answerOf(game) === game.rows.at(-1).word;
export const canReview = (game) => game.rows.length > 0 && answerOf(game) !== "";

// Whether it is open that the last guess won: neither its colors nor the answer say so or deny it.
export function mayHaveWon(game) {
  const last = scoredRows(game).at(-1);
  return Boolean(last) && !isColored(last) && last.word.startsWith(game.answer);
}

// The row whose colors must be confirmed next, or -1.
export function unsureRow(game) {
  const rows = scoredRows(game);
  return rows[game.at]?.sure === false ? game.at : rows.findIndex(({ sure }) => !sure);
}

// The row for another guess, or -1 if the game is over.
export const freeRow = (game) => (game.rows.length < MOST_ROWS && !isWon(game) ? game.rows.length : -1);

// The row that the draft belongs to, or -1.
export const draftRow = (game) => (game.typing === "again" ? game.at : freeRow(game));

// The row that letters go to, or -1.
export const typedRow = (game) => (game.typing === "answer" ? -1 : draftRow(game));
