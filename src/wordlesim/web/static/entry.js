// Typing in a board: a grid of tiles tied to two text fields, and what the solver makes of it.

import { cellsOf, layOut, neighbor } from "./board.js";
import { NEXT_COLOR, byId, colorName, make } from "./dom.js";
import { colorsOf, wholeNumber } from "./game.js";
import { ask } from "./server.js";

const SQUARES = { "🟩": "G", "🟧": "G", "🟨": "Y", "🟦": "Y", "⬛": "B", "⬜": "B", 2: "G", 1: "Y", 0: "B" };

// A grid of one-letter fields, in which typing moves on and Backspace moves back.
function letterGrid(element, letters, onChange) {
  const tiles = layOut(element, letters.map(() => ""), "input");
  const { cells } = cellsOf(letters.length);
  const open = (others) => others.find((tile) => !tile.disabled)?.focus();
  tiles.forEach((tile, index) => {
    Object.assign(tile, { value: letters[index], autocapitalize: "off", autocomplete: "off" });
    tile.dataset.place = `Row ${cells[index].row + 1}, column ${cells[index].column + 1}`;
    tile.setAttribute("aria-label", tile.dataset.place);
    tile.oninput = (event) => {
      const typed = (event.data ?? "").toLowerCase().match(/\p{L}/gu) ?? [];
      const rest = tiles.slice(index).filter((other) => !other.disabled);
      tile.value = "";
      typed.slice(0, rest.length).forEach((letter, step) => (rest[step].value = letter));
      open(rest.slice(typed.length));
      onChange();
    };
    tile.onkeydown = (event) => {
      if (event.key === "Backspace" && !tile.value) open(tiles.slice(0, index).reverse());
      tiles[neighbor(cells, index, event.key)]?.focus();
    };
  });
  return tiles;
}

export class Entry {
  constructor(form, onPlay) {
    Object.assign(this, { form, onPlay });
    form.onsubmit = (event) => {
      event.preventDefault();
      this.attempt(() => this.solve(event.submitter?.value === "solve"));
    };
    form.size.onchange = () => this.clear();
    form.letters.oninput = form.colors.oninput = () => this.readText();
    this.clear();
  }

  async attempt(action, complaint = byId("typed-error")) {
    complaint.textContent = "";
    try {
      await action();
    } catch (error) {
      complaint.textContent = error.message;
      complaint.scrollIntoView({ block: "nearest" });
    }
  }

  clear() {
    this.form.letters.value = this.form.colors.value = this.form.allowed.value = "";
    this.readText();
  }

  readText() {
    const letters = this.form.letters.value.toLowerCase().match(/[\p{L}?]/gu) ?? [];
    const marks = [...this.form.colors.value.toUpperCase()].map((mark) => SQUARES[mark] ?? mark);
    const colors = marks.filter((mark) => mark in NEXT_COLOR);
    if (letters.length >= 21) this.form.size.value = letters.length === 21 ? 21 : 40;
    const padded = Array.from({ length: this.form.size.value }, (_, index) => letters[index]?.replace("?", "") ?? "");
    this.tiles = letterGrid(byId("entry"), padded, () => this.writeText());
    this.tiles.forEach((tile, index) => {
      const cycle = () => {
        this.paint(tile, NEXT_COLOR[tile.dataset.color]);
        this.writeText();
      };
      this.paint(tile, colors[index] ?? "B");
      // The first tap only chooses a tile, as it may be for correcting the letter.
      let isChosen = false;
      tile.onclick = () => {
        if (isChosen && tile.value) cycle();
        isChosen = true;
      };
      tile.onblur = tile.onbeforeinput = () => {
        isChosen = false;
      };
      tile.addEventListener("keydown", (event) => {
        if (event.key !== " ") return;
        event.preventDefault();
        cycle();
      });
    });
    this.forget();
  }

  paint(tile, color) {
    tile.dataset.color = color;
    tile.setAttribute("aria-label", `${tile.dataset.place}, ${colorName(color)}`);
  }

  writeText() {
    this.form.letters.value = this.tiles.map((tile) => tile.value || "?").join("").replace(/\?+$/, "");
    this.form.colors.value = this.tiles.map((tile) => tile.dataset.color).join("");
    this.forget();
  }

  forget() {
    byId("found").replaceChildren();
    byId("typed-error").textContent = "";
  }

  // A slow answer is dropped once the form has changed, or another board is asked for.
  stopWaiting() {
    this.waiting?.remove();
  }

  async solve(shouldSolve) {
    this.forget();
    const typed = Object.fromEntries(new FormData(this.form));
    const allowed = wholeNumber(typed.allowed);
    const waiting = (this.waiting = make("p", {}, "Solving…"));
    byId("found").append(waiting);
    let isWanted;
    const found = await ask("solve", { ...typed, fresh: allowed === null }).finally(() => {
      isWanted = waiting.isConnected;
      waiting.remove();
    });
    if (!isWanted) return;
    const { letters, count, solutions, warning, mends } = found;
    const play = async (board) => {
      await this.onPlay({ letters: board.letters ?? letters, solution: board.solution, allowed }, shouldSolve);
      this.clear();
    };
    if (count && !warning && (count === 1 || !shouldSolve)) return play(solutions[0]);
    const choice = (text, board) =>
      make("button", { type: "button", onclick: () => this.attempt(() => play(board)) }, text);
    const parts = [];
    if (count) parts.push(make("p", {}, count > 1 ? `${count} solutions fit as typed, the likeliest first:` : "As typed:"));
    else parts.push(make("p", {}, "No solution fits our word list."));
    // The words are the answer, so they are named only to one who asked for it.
    const label = ({ words }, otherwise) => (shouldSolve ? words.join(" ") : otherwise);
    const offered = shouldSolve ? solutions : solutions.slice(0, 1);
    parts.push(...offered.map((solution) => choice(label(solution, "Play it as typed"), solution)));
    if (warning) parts.push(make("p", { className: "trouble" }, shouldSolve ? warning : warning.replace(/ \(.*\)/, "")));
    if (mends.length) parts.push(make("p", {}, "One change would mend it:"));
    const named = (text) => text.replace("green", colorName("G")).replace("yellow", colorName("Y"));
    parts.push(...mends.map((mend) => choice(`If ${named(mend.change)}: ${label(mend, "play that")}`, mend)));
    if (!count) parts.push(this.gaps(found, play, mends.length > 0));
    byId("found").replaceChildren(...parts);
    byId("found").scrollIntoView({ block: "nearest" });
  }

  // What can be told of a board with a word that we lack, for the player to finish.
  gaps({ letters, colors, deduced, leftovers }, play, mayBeTypo) {
    const grid = make("div", { className: "board" });
    const tiles = letterGrid(grid, [...deduced].map((letter) => letter.replace("?", "")), () => {});
    for (const tile of tiles) tile.disabled = tile.value !== "";
    const finish = () => {
      const solution = tiles.map((tile) => tile.value).join("");
      if ([...solution].sort().join() !== [...letters].sort().join()) {
        throw new Error("Fill each gap with one of the letters left over.");
      }
      if (colorsOf([...letters], [...solution]) !== colors) throw new Error("That does not give the colors you typed.");
      return play({ solution });
    };
    const complaint = make("p", { className: "trouble", role: "alert" });
    // Our list lacks a word of some Deluxes, but hardly ever of a daily.
    return make(
      "details",
      { open: !mayBeTypo || tiles.length > 21 },
      make("summary", {}, "No typo? Fill in the word that we lack"),
      grid,
      make("p", {}, `Letters left over: ${[...leftovers.toUpperCase()].join(" ") || "none"}`),
      make("button", { type: "button", onclick: () => this.attempt(finish, complaint) }, "Go on with these letters"),
      complaint,
    );
  }
}
