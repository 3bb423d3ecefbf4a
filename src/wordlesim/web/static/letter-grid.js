// A grid of one-letter fields, in which typing moves on and Backspace moves back.

import { cellsOf, layOut, neighbor } from "./board.js";

const isOpen = (tile) => !tile.disabled;

// Whatever is typed replaces a tile's letter, so a stray digit would erase it.
function refuseNonLetters(event) {
  if (event.data && !/\p{L}/u.test(event.data)) event.preventDefault();
}

// `onChange` is given the tile that got the last letter, if any did.
export function letterGrid(element, letters, onChange) {
  const tiles = layOut(element, letters.map(() => ""), "input");
  const { cells } = cellsOf(letters.length);

  function type(index, text) {
    const typed = text.toLowerCase().match(/\p{L}/gu) ?? [];
    const rest = tiles.slice(index).filter(isOpen);
    tiles[index].value = "";
    typed.slice(0, rest.length).forEach((letter, step) => (rest[step].value = letter));
    rest[typed.length]?.focus();
    onChange(rest.slice(0, typed.length).at(-1));
  }

  function press(index, event) {
    if (event.key === "Backspace" || event.key === "Delete") {
      event.preventDefault();
      const goesBack = event.key === "Backspace" && !tiles[index].value;
      const erased = goesBack ? tiles.slice(0, index).filter(isOpen).at(-1) : tiles[index];
      if (erased) type(tiles.indexOf(erased), "");
    } else if (event.key.startsWith("Arrow")) {
      event.preventDefault();
      let next = neighbor(cells, index, event.key);
      while (tiles[next]?.disabled) next = neighbor(cells, next, event.key);
      tiles[next]?.focus();
    }
  }

  tiles.forEach((tile, index) => {
    Object.assign(tile, { value: letters[index], autocapitalize: "off", autocomplete: "off" });
    tile.dataset.place = `Row ${cells[index].row + 1}, column ${cells[index].column + 1}`;
    tile.setAttribute("aria-label", tile.dataset.place);
    tile.oninput = (event) => type(index, event.data ?? "");
    tile.addEventListener("beforeinput", refuseNonLetters);
    tile.onkeydown = (event) => press(index, event);
    // A phone's keyboard may not name its keys, and then erases only what is before the caret.
    for (const name of ["focus", "click"]) {
      tile.addEventListener(name, () => tile.setSelectionRange(tile.value.length, tile.value.length));
    }
  });
  return tiles;
}
