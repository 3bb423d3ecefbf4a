// A game in progress, and its link. The page colors its own tiles, so that a swap shows at once.

import { cellsOf } from "./board.js";
import { ask } from "./server.js";
import { count, endStreak, keep, recall, remember } from "./storage.js";
import { refusal } from "./trouble.js";

export const MOST_STARS = 5;
export const DAMAGED = "This link is cut off or damaged. Ask for it again.";
const DOUBTFUL = "This link may be cut off. The board is whole, but its number is missing.";
const MOST_SWAPS = 99;
const NUMBER_DIGITS = 6;
const END = ";";

// A link is its version and then base64url, so that the solution is not in plain sight.
function encode(version, text) {
  const base64 = btoa(String.fromCharCode(...new TextEncoder().encode(text.trimEnd())));
  return `#${version}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

const asText = ({ letters, solution, number, allowed }) => [letters, solution, number, allowed].join(" ");

export const wholeNumber = (text) => (/^\d{1,9}$/.test(text) ? Number(text) : null);

// Version 2 ends in a mark, so that no part of a link can pass for a whole one.
// Version 1 has none, but may have zeros before its number, which show a cut there.
export function fromLink(link) {
  try {
    const [, version, text] = link.match(/^#([12])\.([\w-]+)$/);
    const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (symbol) => symbol.charCodeAt(0));
    const plain = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    if (encode(version, plain) !== link) throw new Error("It ends within a symbol.");
    if (version === "2" && !plain.endsWith(END)) throw new Error("It lacks its end.");
    const [letters, solution = "", number = "", allowed] = plain.replace(END, "").split(" ");
    if (/^0\d/.test(number) && number.length < NUMBER_DIGITS) throw new Error("It ends within its number.");
    const board = { letters, solution, number: wholeNumber(number), allowed: wholeNumber(allowed) };
    // A lone zero is most likely the first of several, but before links had those it was board 0.
    const isDoubtful = version === "1" && plain.endsWith(`${solution} 0`);
    return isDoubtful ? { ...board, number: null, remark: DOUBTFUL } : board;
  } catch {
    throw refusal(DAMAGED);
  }
}

// Each full row and column is scored as a Wordle guess. A crossing is yellow if either makes it so.
export function colorsOf(letters, solution) {
  const { size, cells } = cellsOf(letters.length);
  const colors = letters.map((letter, tile) => (letter === solution[tile] ? "G" : "B"));
  for (const axis of ["row", "column"]) {
    for (let line = 0; line < size; line += 2) {
      const tiles = [...cells.keys()].filter((tile) => cells[tile][axis] === line && colors[tile] !== "G");
      const spare = tiles.map((tile) => solution[tile]);
      for (const tile of tiles) {
        const place = spare.indexOf(letters[tile]);
        if (place < 0) continue;
        spare.splice(place, 1);
        colors[tile] = "Y";
      }
    }
  }
  return colors.join("");
}

const pairsIn = (text) => String(text).match(/\d+,\d+/g)?.map((pair) => pair.split(",").map(Number));

export class Game {
  // A typed board's link always holds its swaps, which sets it apart from the same board as played.
  static async open(board, isTyped) {
    const game = new Game();
    const start = await ask("position", board);
    game.board = { ...board, letters: start.letters, solution: start.solution };
    if (isTyped) game.board.allowed ??= start.allowed;
    game.link = encode(1, asText(game.board)); // its key in storage
    game.address = encode(2, asText(game.board) + END);
    game.shortest = start.path.length;
    game.allowed = Math.min(board.allowed ?? start.allowed, MOST_SWAPS);
    game.words = start.words;
    return game;
  }

  // A board starts afresh each time that it is typed. A result outlasts the stored moves.
  begin(isTyped) {
    if (isTyped) {
      keep("games", this.link, []);
      keep("marks", this.link, undefined);
    }
    this.setMoves(this.storedMoves() ?? this.checked(pairsIn(this.marks.result?.moves)) ?? [], false);
  }

  storedMoves() { return this.checked(recall().games?.[this.link]); }

  checked(moves) {
    const isTile = (tile) => Number.isInteger(tile) && tile >= 0 && tile < [...this.board.letters].length;
    const isMove = (move) => Array.isArray(move) && move.length === 2 && move.every(isTile);
    return Array.isArray(moves) && moves.every(isMove) ? moves : null;
  }

  // Take over the moves of another tab, and tell whether there were any.
  catchUp() {
    const moves = this.storedMoves();
    if (!moves || String(moves) === String(this.moves)) return false;
    this.arrange(moves);
    return true;
  }

  arrange(moves) {
    const letters = [...this.board.letters];
    for (const [i, j] of moves) [letters[i], letters[j]] = [letters[j], letters[i]];
    Object.assign(this, { moves, letters, colors: colorsOf(letters, [...this.board.solution]) });
  }

  setMoves(moves, isPlayed = true) {
    this.arrange(moves);
    if (this.over && !this.marks.result) {
      this.mark({ result: this.result });
      if (isPlayed && !this.isTyped) count(this.result);
    }
    keep("games", this.link, moves);
    remember({ link: this.address });
  }

  // The shortest way on or, once the game is won, from its start.
  async path() {
    const letters = this.won ? this.board.letters : this.letters.join("");
    return (await ask("position", { ...this.board, letters })).path;
  }

  mark(fields) { keep("marks", this.link, { ...this.marks, ...fields }); }

  markHelp() {
    if (this.isAtStake) endStreak();
    this.mark({ helped: true });
  }

  get marks() { return recall().marks?.[this.link] ?? {}; }
  get isTyped() { return this.board.allowed != null; }
  get isAtStake() { return !this.isTyped && !this.marks.result && !this.marks.helped; }
  get left() { return this.allowed - this.moves.length; }
  get misplaced() { return this.colors.replaceAll("G", "").length; }
  get leastSwaps() { return Math.ceil(this.misplaced / 2); }
  get won() { return !/[BY]/.test(this.colors); }
  get over() { return this.won || this.left <= 0; }
  get isPractice() { return !this.over && Boolean(this.marks.result); }
  get isFirstTry() { return this.result.moves === String(this.moves); }

  // The first result stands, whatever is played after it.
  get result() {
    const { won, colors, marks: { result, helped = false } } = this;
    const stars = won && !helped ? Math.min(Math.max(this.left, 0), MOST_STARS) : 0;
    return result ?? { won, helped, stars, colors, moves: String(this.moves) };
  }

  canMove(tile) { return !this.over && this.colors[tile] !== "G"; }
}
