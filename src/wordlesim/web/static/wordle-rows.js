// The rows of a Wordle game, and typing them on the real or the on-screen keyboard.

import { LABELS, NEXT_COLOR, byId, colorName, make } from "./dom.js";
import { MOST_ROWS } from "./wordle-address.js";

const LENGTH = 5;
const BLANK = "B".repeat(LENGTH);

const times = (count, build) => Array.from({ length: count }, (_, index) => build(index));

// `onChange` gets the new rows, and whether only a color has changed.
export class Rows {
  rows = [];
  draft = ""; // the letters typed so far
  editing = null; // the row that the draft will replace

  constructor(element, keys, onChange, onEnter) {
    Object.assign(this, { element, onChange, onEnter });
    this.lines = times(MOST_ROWS, (row) => {
      const tool = (sign, verb, onclick) => make("button", { ariaLabel: `${verb} row ${row + 1}`, title: verb, onclick }, sign);
      const tiles = times(LENGTH, (place) => make("button", { className: "tile", onclick: () => this.cycle(row, place) }));
      const tools = [tool("✎", "Retype", () => this.edit(row)), tool("×", "Remove", (event) => event.detail < 2 && this.remove(row))];
      return { tiles, tools, line: make("div", { className: "row" }, tools[0], ...tiles, tools[1]) };
    });
    element.append(...this.lines.map(({ line }) => line));
    for (const key of [..."qwertyuiopasdfghjklzxcvbnm", "Backspace"]) {
      const button = make("button", { tabIndex: -1, ariaLabel: key, onclick: () => this.type(key) }, key[1] ? "⌫" : key);
      button.dataset.key = key;
      keys.append(button);
    }
    keys.onclick = (event) => event.detail && this.focus(); // or Enter would press the last button again
    addEventListener("keydown", (event) => this.key(event));
  }

  // Where the colors are not the player's to set, they are those `found`, or else none.
  show(rows, canColor, found = []) {
    if (String(rows.map(([word]) => word)) !== String(this.rows.map(([word]) => word))) this.stopTyping();
    Object.assign(this, { rows, canColor, found });
    this.draw();
  }

  mark(contradiction) {
    this.lines.forEach(({ line }, row) => line.classList.toggle("contradicts", contradiction.includes(row)));
  }

  draw() {
    const focused = document.activeElement;
    this.lines.forEach(({ line, tiles, tools }, row) => {
      const [[word, given], isActive] = [this.rows[row] ?? ["", ""], row === this.active];
      const colors = this.canColor ? given : (this.found[row] ?? "");
      line.classList.toggle("active", isActive);
      for (const tool of tools) tool.disabled = !word;
      tiles.forEach((tile, place) => {
        const typed = isActive ? this.draft[place] : undefined;
        const [letter, color] = [typed ?? word[place] ?? "", !isActive && colors[place]];
        tile.textContent = letter;
        tile.disabled = !color || !this.canColor;
        tile.classList.toggle("next", place === this.draft.length);
        tile.classList.toggle("old", isActive && !typed);
        for (const [name, value] of Object.entries({ color, label: LABELS[color] })) {
          if (color) tile.dataset[name] = value;
          else delete tile.dataset[name];
        }
        tile.ariaHidden = String(!letter);
        tile.ariaLabel = `${letter.toUpperCase()}, ${color ? `${colorName(color)}, ` : ""}row ${row + 1}, letter ${place + 1}`;
      });
    });
    if (focused.disabled) this.focus();
  }

  get active() { return this.editing ?? this.rows.length; }

  focus() { this.element.focus({ preventScroll: true }); }
  stopTyping() { Object.assign(this, { draft: "", editing: null }); }
  tell(text) { byId("typing").textContent = text; }

  key(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input:not([type]), select")) return;
    if (key === "Enter" && [this.element, document.body].includes(target)) this.onEnter();
    if (/^[1-5]$/.test(key) && this.canColor && this.rows.length) this.cycle(this.rows.length - 1, key - 1);
    if (!/^([a-z]|Backspace|Escape)$/i.test(key)) return;
    event.preventDefault();
    this.focus();
    this.type(key.length === 1 ? key.toLowerCase() : key);
  }

  type(key) {
    if (key === "Escape") this.stopTyping();
    else if (key === "Backspace") this.erase();
    else if (this.active < MOST_ROWS) this.draft += key;
    this.tell([...this.draft.toUpperCase()].join(" "));
    if (this.draft.length === LENGTH) this.put(this.draft, this.active);
    else this.draw();
  }

  // Backspace goes on into the last row, and takes it away with its last letter.
  erase() {
    const last = this.rows.length - 1;
    if (!this.draft && this.editing === null && last >= 0) Object.assign(this, { editing: last, draft: this.rows[last][0] });
    this.draft = this.draft.slice(0, -1);
    if (!this.draft && this.editing === last) this.remove(last);
  }

  // A retyped row keeps its colors.
  put(word, row = this.rows.length) {
    const rows = [...this.rows];
    rows[row] = [word, rows[row]?.[1] ?? BLANK];
    this.stopTyping();
    this.tell(`Row ${row + 1} is ${word}.`);
    this.onChange(rows, false);
  }

  edit(row) {
    Object.assign(this, { editing: this.editing === row ? null : row, draft: "" });
    this.tell(this.editing === null ? "" : `Type row ${row + 1} again, or press Escape.`);
    this.draw();
  }

  remove(row) {
    this.stopTyping();
    this.tell(`Row ${row + 1} is removed.`);
    this.onChange(this.rows.toSpliced(row, 1), false);
  }

  cycle(row, place) {
    const [word, colors] = [this.rows[row][0], [...this.rows[row][1]]];
    colors[place] = NEXT_COLOR[colors[place]];
    this.tell(`${word[place].toUpperCase()} is ${colorName(colors[place])}.`);
    this.onChange(this.rows.with(row, [word, colors.join("")]), true);
  }
}
