// Typing in a board: a grid of tiles tied to two text fields, and what the solver makes of it.

import { cellsOf, layOut, neighbor } from "./board.js";
import { NEXT_COLOR, byId, colorName, make } from "./dom.js";
import { wholeNumber } from "./game.js";
import { ask } from "./server.js";

// A grid of one-letter fields, in which typing moves on and Backspace moves back.
// `onChange` is given the tile that got the last letter, if any did.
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
      onChange(rest.slice(0, typed.length).at(-1));
    };
    tile.onkeydown = (event) => {
      if (event.key === "Backspace" && !tile.value) open(tiles.slice(0, index).reverse());
      tiles[neighbor(cells, index, event.key)]?.focus();
    };
  });
  return tiles;
}

async function checkFilling({ letters, colors, par }, solution, isFresh) {
  if ([...solution].sort().join() !== [...letters].sort().join()) {
    throw new Error("Fill each gap with one of the letters left over.");
  }
  const filled = await ask("position", { letters, solution });
  if (filled.colors !== colors) throw new Error("That does not give the colors you typed.");
  if (isFresh && filled.path.length !== par) {
    throw new Error(
      `That is ${filled.path.length} swaps away, and a new board's solution is ${par}. ` +
        "Try another filling, or give the swaps left if the game is under way.",
    );
  }
}

export class Entry {
  justTyped = null; // the tile that Space colors, though the focus has moved on
  finish = null; // goes on with the gaps, once one is filled

  constructor(form, onPlay) {
    Object.assign(this, { form, onPlay });
    form.onsubmit = (event) => {
      event.preventDefault();
      const shouldSolve = event.submitter?.value === "solve";
      if (this.finish) this.finish(shouldSolve);
      else this.attempt(() => this.solve(shouldSolve));
    };
    form.size.onchange = () => this.clear();
    form.letters.oninput = () => this.readLetters();
    form.colors.oninput = () => this.readColors();
    this.clear();
  }

  get allowed() { return wholeNumber(this.form.allowed.value); }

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
    this.readLetters();
  }

  readLetters() {
    const letters = this.form.letters.value.toLowerCase().match(/[\p{L}?]/gu) ?? [];
    if (letters.length >= 21) this.form.size.value = letters.length === 21 ? 21 : 40;
    const padded = Array.from({ length: this.form.size.value }, (_, index) => letters[index]?.replace("?", "") ?? "");
    this.tiles = letterGrid(byId("entry"), padded, (tile) => this.writeLetters(tile));
    for (const tile of this.tiles) {
      // The first tap only chooses a tile, as it may be for correcting the letter.
      let isChosen = false;
      tile.onclick = () => {
        if (isChosen && tile.value) this.cycle(tile);
        [isChosen, this.justTyped] = [true, null];
      };
      tile.onblur = () => ([isChosen, this.justTyped] = [false, null]);
      tile.onbeforeinput = (event) => {
        isChosen = false;
        if (event.data !== " ") return;
        event.preventDefault();
        this.cycle(this.justTyped ?? tile);
      };
    }
    this.readColors();
  }

  // Only the server reads colors, so the tiles show what it will solve.
  readColors() {
    const [colors, tiles] = [this.form.colors.value, this.tiles];
    const reading = (this.reading = colors ? ask("colors", { colors, tiles: tiles.length }) : Promise.resolve(""));
    const show = (read, complaint = "") => {
      if (reading !== this.reading) return;
      tiles.forEach((tile, index) => this.paint(tile, read[index] ?? "B"));
      if (complaint) byId("typed-error").textContent = complaint;
    };
    this.forget();
    reading.then(show, (error) => show("", error.message));
  }

  // Text that is not read yet, or cannot be, is never overwritten.
  cycle(tile) {
    this.attempt(async () => {
      await this.reading;
      this.paint(tile, NEXT_COLOR[tile.dataset.color]);
      this.form.colors.value = this.tiles.map((other) => other.dataset.color).join("");
      this.forget();
    });
  }

  paint(tile, color) {
    tile.dataset.color = color;
    tile.setAttribute("aria-label", `${tile.dataset.place}, ${colorName(color)}`);
  }

  writeLetters(justTyped) {
    this.justTyped = justTyped;
    this.form.letters.value = this.tiles.map((tile) => tile.value || "?").join("").replace(/\?+$/, "");
    this.forget();
  }

  forget() {
    this.finish = null;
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
    const waiting = (this.waiting = make("p", {}, "Solving…"));
    byId("found").append(waiting);
    let isWanted;
    const found = await ask("solve", { ...typed, fresh: this.allowed === null }).finally(() => {
      isWanted = waiting.isConnected;
      waiting.remove();
    });
    if (!isWanted) return;
    const { letters, count, solutions, warning, mends } = found;
    const play = async (board) => {
      if (await this.play({ letters, ...board }, shouldSolve)) this.clear();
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
    if (!count) parts.push(this.gaps(found, shouldSolve));
    byId("found").replaceChildren(...parts);
    byId("found").scrollIntoView({ block: "nearest" });
  }

  // Tells whether the board was opened.
  play({ letters, solution }, shouldSolve) {
    return this.form.reportValidity() && this.onPlay({ letters, solution, allowed: this.allowed }, shouldSolve);
  }

  // What can be told of a board with a word that we lack, for the player to finish.
  // No list can vouch for the filling, so the form is kept for another try.
  gaps(found, shouldSolve) {
    const { letters, deduced, leftovers, mends } = found;
    const [grid, complaint] = [make("div", { className: "board" }), make("p", { className: "trouble", role: "alert" })];
    const tiles = letterGrid(grid, [...deduced].map((letter) => letter.replace("?", "")), () => (this.finish = finish));
    for (const tile of tiles) tile.disabled = tile.value !== "";
    const finish = (isToSolve) =>
      this.attempt(async () => {
        const solution = tiles.map((tile) => tile.value).join("");
        await checkFilling(found, solution, this.allowed === null);
        if (grid.isConnected) await this.play({ letters, solution }, isToSolve);
      }, complaint);
    grid.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      finish(shouldSolve);
    };
    // Our list lacks a word of some Deluxes, but hardly ever of a daily.
    return make(
      "details",
      { open: !mends.length || tiles.length > 21 },
      make("summary", {}, "No typo? Fill in the word that we lack"),
      grid,
      make("p", {}, `Letters left over: ${[...leftovers.toUpperCase()].join(" ") || "none"}`),
      make("button", { type: "button", onclick: () => finish(shouldSolve) }, "Go on with these letters"),
      complaint,
    );
  }
}
