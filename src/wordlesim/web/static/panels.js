// The panels beneath the board: the end of a game, the solution, and the statistics.

import { cellsOf, layOut } from "./board.js";
import { byId, counted, make, squareOf } from "./dom.js";
import { MOST_STARS } from "./game.js";
import { statistics } from "./storage.js";

export function describe(pair, letters) {
  const { cells } = cellsOf(letters.length);
  return pair.map((tile) => `${letters[tile].toUpperCase()} (${cells[tile].row + 1}, ${cells[tile].column + 1})`);
}

export function listSwaps(element, start, pairs) {
  const letters = [...start];
  const items = pairs.map(([i, j]) => {
    const text = describe([i, j], letters).join(" ↔ ");
    [letters[i], letters[j]] = [letters[j], letters[i]];
    return make("li", {}, text);
  });
  element.replaceChildren(...items);
}

export function nameOf({ board: { number }, letters, allowed }) {
  const kind = letters.length === 21 ? "5×5" : "Deluxe";
  return number == null ? `${kind}, ${counted(allowed, "swap")}` : `${kind} #${number}`;
}

function verdict({ won, helped, stars }) {
  if (!won) return "Out of swaps";
  return helped ? "Solved with help" : `Solved with ${counted(stars, "star")}`;
}

export function showEnd(game) {
  const { result } = game;
  byId("end").hidden = !game.over;
  if (game.over) {
    byId("stars").textContent = "★".repeat(result.stars).padEnd(MOST_STARS, "☆");
    byId("stars").setAttribute("aria-label", `${result.stars} of ${MOST_STARS} stars`);
    byId("verdict").textContent = (game.isFirstTry ? "" : "Your first result stands: ") + verdict(result);
    byId("words").textContent = game.won || game.moves.length ? game.words.join(", ") : "";
    byId("again").dataset.new = cellsOf(game.letters.length).size;
  }
}

export function showStatistics() {
  const { played, won, stars, streak, best } = statistics();
  const figures = { Played: played, Won: won, Stars: stars, Streak: streak, "Best streak": best };
  const entries = Object.entries(figures).map(([name, n]) => make("div", {}, make("dt", {}, name), make("dd", {}, n)));
  byId("statistics").replaceChildren(...entries);
}

export function showSolution(game, path) {
  const from = game.won ? game.board.letters : game.letters;
  for (const tile of layOut(byId("answer"), [...game.board.solution], "span")) tile.dataset.color = "G";
  byId("way-title").textContent = `${counted(path.length, "swap")} from ${game.won ? "the start" : "here"}`;
  listSwaps(byId("way"), from, path);
  byId("solution").hidden = false;
}

// The stars fill the holes, and then the center.
export function asEmoji(game) {
  const { result } = game;
  const { size, cells } = cellsOf(game.letters.length);
  const rows = Array.from({ length: size }, () => Array(size).fill("⬜"));
  cells.forEach(({ row, column }, tile) => (rows[row][column] = squareOf(result.colors[tile])));
  const [far, center] = [size - 2, (size - 1) / 2];
  const places = [[1, 1], [1, far], [far, 1], [far, far], [center, center]];
  for (const [row, column] of places.slice(0, result.stars)) rows[row][column] = "⭐";
  const score = `${result.won ? result.stars : "X"}/${MOST_STARS}${result.helped ? " with help" : ""}`;
  return `Waffle ${nameOf(game)}: ${score}\n\n${rows.map((row) => row.join("")).join("\n")}`;
}
