// Typing in a board: a grid of tiles tied to two text fields, and what the solver makes of it.
// The browser keeps what the player entered. The tiles and the solutions are derived from that.

import { NEXT_COLOR, byId, colorName, make } from "./dom.js";
import { wholeNumber } from "./game.js";
import { letterGrid } from "./letter-grid.js";
import { ask } from "./server.js";
import { recall, remember } from "./storage.js";
import { refusal, showTrouble } from "./trouble.js";

const DAILY_TILES = 21;
const DELUXE_TILES = 40;
const FIELDS = ["letters", "colors", "allowed"];
// `size` is empty until the player chooses one. `filling` has the letters put into the gaps of `filled`.
const BLANK = { size: "", letters: "", colors: "", allowed: "", filling: "", filled: "" };

function recallTyped() {
  const stored = recall().typed;
  return Object.fromEntries(Object.keys(BLANK).map((name) => [name, String(stored?.[name] ?? "")]));
}

// In text, "?" stands for an empty tile.
const lettersIn = (text) => (text.toLowerCase().match(/[\p{L}?]/gu) ?? []).map((letter) => letter.replace("?", ""));
const asText = (letters) => letters.map((letter) => letter || "?").join("").replace(/\?+$/, "");

async function checkFilling({ letters, colors, par }, solution, isFresh) {
  if ([...solution].sort().join() !== [...letters].sort().join()) {
    throw refusal("Fill each gap with one of the letters left over.");
  }
  const filled = await ask("position", { letters, solution });
  if (filled.colors !== colors) throw refusal("That does not give the colors you typed.");
  if (isFresh && filled.path.length !== par) {
    throw refusal(
      `That is ${filled.path.length} swaps away, and a new board's solution is ${par}. ` +
        "Try another filling, or give the swaps left if the game is under way.",
    );
  }
}

export class Entry {
  typed = recallTyped();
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
    form.size.onchange = () => {
      this.enter({ size: form.size.value });
      this.readLetters();
    };
    form.letters.oninput = () => this.changeLetters(form.letters.value);
    form.colors.oninput = () => {
      this.enter({ colors: form.colors.value });
      this.readColors();
    };
    form.allowed.oninput = () => this.enter({ allowed: form.allowed.value });
    byId("clear").onclick = () => {
      this.enter(BLANK);
      this.showTyped();
    };
    this.showTyped();
    if (FIELDS.some((name) => this.typed[name])) form.closest("details").open = true;
  }

  get allowed() { return wholeNumber(this.form.allowed.value); }
  get letters() { return lettersIn(this.typed.letters); }

  // The number of tiles: as chosen, or else that of the board which the letters come nearest to.
  get size() {
    const chosen = Number(this.typed.size);
    if (chosen === DAILY_TILES || chosen === DELUXE_TILES) return chosen;
    return this.letters.length > (DAILY_TILES + DELUXE_TILES) / 2 ? DELUXE_TILES : DAILY_TILES;
  }

  // A Deluxe's grid writes gray for its unused tiles, which a daily typed on it does not have.
  get colors() {
    const { colors } = this.typed;
    const isPadded = colors.length === DELUXE_TILES && /^B+$/.test(colors.slice(this.size));
    return isPadded ? colors.slice(0, this.size) : colors;
  }

  enter(fields) {
    this.typed = { ...this.typed, ...fields };
    remember({ typed: this.typed });
  }

  showTyped() {
    for (const name of FIELDS) this.form[name].value = this.typed[name];
    this.readLetters();
  }

  async attempt(action, complaint = byId("typed-error")) {
    complaint.textContent = "";
    try {
      await action();
    } catch (error) {
      showTrouble(complaint, error, () => this.attempt(action, complaint));
    }
  }

  // A whole board tells its own size. A Deluxe that is typed key by key only passes a daily's length.
  changeLetters(letters) {
    const count = lettersIn(letters).length;
    const isPasted = Math.abs(count - this.letters.length) > 1;
    const isWhole = count === DELUXE_TILES || (count === DAILY_TILES && isPasted);
    this.enter(isWhole ? { letters, size: "" } : { letters });
    this.readLetters();
  }

  readLetters() {
    const { letters, size } = this;
    this.form.size.value = size;
    const padded = Array.from({ length: size }, (_, index) => letters[index] ?? "");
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

  // Colors as the tiles write them need no server. It reads all others, as it will to solve them.
  async parseColors() {
    const { colors, size } = this;
    const isPlain = /^[GYB]*$/.test(colors) && colors.length <= size;
    return isPlain ? colors : ask("colors", { colors, tiles: size });
  }

  readColors() {
    const reading = (this.reading = this.parseColors());
    const show = (read, error) => {
      if (reading !== this.reading) return;
      this.tiles.forEach((tile, index) => this.paint(tile, read[index] ?? "B"));
      if (error) showTrouble(byId("typed-error"), error, () => this.readColors(), { scroll: false });
    };
    this.forget();
    reading.then(show, (error) => show("", error));
  }

  // Text that is not read yet, or cannot be, is never overwritten.
  cycle(tile) {
    this.attempt(async () => {
      await this.reading.catch(() => {
        this.readColors();
        return this.reading;
      });
      if (!tile.isConnected) return;
      this.paint(tile, NEXT_COLOR[tile.dataset.color]);
      this.write("colors", this.tiles.map((other) => other.dataset.color).join(""));
    });
  }

  paint(tile, color) {
    tile.dataset.color = color;
    tile.setAttribute("aria-label", `${tile.dataset.place}, ${colorName(color)}`);
  }

  // Letters for which the grid has no room stay in the text.
  writeLetters(justTyped) {
    this.justTyped = justTyped;
    const beyond = this.letters.slice(this.tiles.length);
    this.write("letters", asText([...this.tiles.map((tile) => tile.value), ...beyond]));
  }

  // To work on a grid is to choose its size.
  write(name, text) {
    this.enter({ [name]: text, size: String(this.tiles.length) });
    this.form[name].value = text;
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
    const typed = { letters: this.typed.letters, colors: this.colors };
    const waiting = (this.waiting = make("p", {}, "Solving…"));
    byId("found").append(waiting);
    let isWanted;
    const found = await ask("solve", { ...typed, fresh: this.allowed === null }).finally(() => {
      isWanted = waiting.isConnected;
      waiting.remove();
    });
    if (!isWanted) return;
    const { letters, count, solutions, warning, mends } = found;
    const play = (board) => this.play({ letters, ...board }, shouldSolve);
    if (count === 1 && !warning) return play(solutions[0]);
    const choice = (text, board) =>
      make("button", { type: "button", onclick: () => this.attempt(() => play(board)) }, text);
    const parts = [];
    if (count) parts.push(make("p", {}, count > 1 ? `${count} solutions fit as typed, the likeliest first:` : "As typed:"));
    else parts.push(make("p", {}, "No solution fits our word list."));
    // The words are the answer, so they are named only to one who asked for it.
    const label = ({ words }, otherwise) => (shouldSolve ? words.join(" ") : otherwise);
    const toward = (index) => (count > 1 ? `Play toward solution ${index + 1}` : "Play it as typed");
    parts.push(...solutions.map((solution, index) => choice(label(solution, toward(index)), solution)));
    if (count > 1 && !shouldSolve) parts.push(make("p", {}, "“Solve it” names their words."));
    if (warning) parts.push(make("p", { className: "trouble" }, shouldSolve ? warning : warning.replace(/ \(.*\)/, "")));
    if (mends.length) parts.push(make("p", {}, "One change would mend it:"));
    const named = (text) => text.replace("green", colorName("G")).replace("yellow", colorName("Y"));
    for (const mend of mends) {
      const fitting = mend.solutions.length;
      mend.solutions.forEach((solution, index) => {
        const action = fitting > 1 ? `play toward solution ${index + 1} of ${fitting}` : "play that";
        parts.push(choice(`If ${named(mend.change)}: ${label(solution, action)}`, { letters: mend.letters, ...solution }));
      });
    }
    if (!count) parts.push(this.gaps(found, shouldSolve));
    byId("found").replaceChildren(...parts);
    byId("found").scrollIntoView({ block: "nearest" });
  }

  play({ letters, solution }, shouldSolve) {
    return this.form.reportValidity() && this.onPlay({ letters, solution, allowed: this.allowed }, shouldSolve);
  }

  // What can be told of a board with a word that we lack, for the player to finish.
  gaps(found, shouldSolve) {
    const { letters, deduced, leftovers, mends } = found;
    const [grid, complaint] = [make("div", { className: "board" }), make("p", { className: "trouble", role: "alert" })];
    const known = lettersIn(deduced);
    const filling = this.typed.filled === letters ? lettersIn(this.typed.filling) : [];
    const tiles = letterGrid(grid, known.map((letter, index) => letter || (filling[index] ?? "")), () => {
      this.enter({ filled: letters, filling: asText(tiles.map((tile) => (tile.disabled ? "" : tile.value))) });
      this.finish = finish;
    });
    tiles.forEach((tile, index) => (tile.disabled = known[index] !== ""));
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
