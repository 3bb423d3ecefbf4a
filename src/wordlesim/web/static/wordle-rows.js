// Drawing the rows of a Wordle game, and the keyboard on the screen.

import { LABELS, byId, colorName, make } from "./dom.js";
import { LENGTH, MOST_ROWS, draftRow, freeRow, isColored, scoredRows, typedRow } from "./wordle-game.js";

const times = (count, build) => Array.from({ length: count }, (_, index) => build(index));

let lines = [];

export function buildRows({ onTile, onRetype, onRemove, onKey }) {
  lines = times(MOST_ROWS, (row) => {
    const tool = (sign, verb, onclick) => make("button", { ariaLabel: `${verb} row ${row + 1}`, title: verb, onclick }, sign);
    const tiles = times(LENGTH, (place) => make("button", { className: "tile", tabIndex: -1, onclick: () => onTile(row, place) }));
    const tools = [tool("✎", "Retype", () => onRetype(row)), tool("×", "Remove", (event) => event.detail < 2 && onRemove(row))];
    return { tiles, tools, line: make("div", { className: "row" }, tools[0], ...tiles, tools[1]) };
  });
  byId("rows").append(...lines.map(({ line }) => line));
  for (const key of [..."qwertyuiopasdfghjkl", "Enter", ..."zxcvbnm", "Backspace"]) {
    const sign = { Enter: "↵", Backspace: "⌫" }[key] ?? key;
    const button = make("button", { tabIndex: -1, ariaLabel: key, onclick: () => onKey(key) }, sign);
    button.dataset.key = key;
    byId("keys").append(button);
  }
}

// A review's `turns` have the colors that it worked out. Grays show only once they are confirmed.
export function drawRows(game, turns) {
  const rows = scoredRows(game);
  lines.forEach(({ line, tiles, tools }, row) => {
    const [given, isTyped] = [rows[row], row === typedRow(game)];
    const colors = turns?.[row]?.colors ?? (given && isColored(given) ? given.colors : "");
    line.classList.toggle("active", isTyped);
    line.classList.toggle("current", Boolean(given) && row === game.at);
    line.classList.toggle("unused", !given && row !== freeRow(game));
    for (const tool of tools) Object.assign(tool, { disabled: !given, tabIndex: row === game.at ? 0 : -1 });
    tiles.forEach((tile, place) => {
      const typed = row === draftRow(game) ? game.draft[place] : undefined;
      const [letter, color] = [typed ?? given?.word[place] ?? "", colors[place]];
      tile.textContent = letter;
      tile.disabled = !given || game.view !== "advice";
      tile.classList.toggle("next", isTyped && place === game.draft.length);
      tile.classList.toggle("old", isTyped && !typed);
      for (const [name, value] of Object.entries({ color, label: LABELS[color] })) {
        if (color) tile.dataset[name] = value;
        else delete tile.dataset[name];
      }
      tile.ariaHidden = String(!letter);
      tile.ariaLabel = `${letter.toUpperCase()}, ${color ? `${colorName(color)}, ` : ""}row ${row + 1}, letter ${place + 1}`;
    });
  });
}

export const scrollToRow = (row) => lines[row].line.scrollIntoView({ block: "nearest" });

// Mark the rows that contradict each other, and the tiles whose color may be a slip.
export function markRows({ contradiction = [], slips = [] }) {
  lines.forEach(({ line, tiles }, row) => {
    line.classList.toggle("contradicts", contradiction.includes(row));
    tiles.forEach((tile, place) => {
      const isSuspect = slips.some((slip) => slip[0] === row && slip[1] === place);
      tile.classList.toggle("suspect", isSuspect);
      tile.title = isSuspect ? "Check this color" : "";
    });
  });
}
