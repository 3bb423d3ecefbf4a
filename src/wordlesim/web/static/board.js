// The grid of tiles, and the three ways to swap two: a drag, two taps, or the keyboard.

import { LABELS, colorName } from "./dom.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const DRAG_PIXELS = 8;

export function cellsOf(tiles) {
  const size = tiles === 21 ? 5 : 7;
  const cells = [];
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column += 1 + (row % 2)) cells.push({ row, column });
  }
  return { size, cells };
}

// The tile that an arrow key leads to, over a hole if need be, or -1.
export function neighbor(cells, index, key) {
  if (!(key in ARROWS)) return -1;
  const [[down, right], { row, column }] = [ARROWS[key], cells[index]];
  const at = (steps) =>
    cells.findIndex((cell) => cell.row === row + steps * down && cell.column === column + steps * right);
  return at(1) >= 0 ? at(1) : at(2);
}

export function layOut(element, letters, tag) {
  const { size, cells } = cellsOf(letters.length);
  element.style.setProperty("--size", size);
  const tiles = cells.map(({ row, column }, index) => {
    const tile = document.createElement(tag);
    tile.className = "tile";
    tile.textContent = letters[index];
    tile.style.gridArea = `${row + 1} / ${column + 1}`;
    tile.style.setProperty("--step", row + column);
    return tile;
  });
  element.replaceChildren(...tiles);
  return tiles;
}

export class Board {
  tiles = [];
  selected = null;
  drag = null;

  constructor(element, onSwap) {
    Object.assign(this, { element, onSwap });
    const handlers = {
      pointerdown: this.press,
      pointermove: this.move,
      pointerup: this.release,
      pointercancel: this.endDrag,
      keydown: this.key,
      // A click with no pointer behind it comes from Enter, Space or a screen reader.
      click: (event, index) => event.detail === 0 && this.tap(index),
    };
    for (const [type, handler] of Object.entries(handlers)) {
      element.addEventListener(type, (event) => {
        const index = this.tiles.indexOf(type === "pointerdown" ? this.landOn(event) : event.target);
        if (index >= 0) handler.call(this, event, index);
      });
    }
    // A tap acts as the finger lifts. The click that would follow could land on what has moved there since.
    element.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  }

  show(game) {
    this.game = game;
    if (this.tiles.length !== game.letters.length) {
      this.tiles = layOut(this.element, game.letters, "button");
      this.cells = cellsOf(game.letters.length).cells;
      this.rove(0);
    }
    this.select(null);
    this.tiles.forEach((tile, index) => {
      const [letter, color] = [game.letters[index], game.colors[index]];
      const { row, column } = this.cells[index];
      tile.textContent = letter;
      tile.dataset.color = color;
      tile.dataset.label = LABELS[color];
      tile.classList.remove("hinted");
      tile.setAttribute("aria-disabled", !game.canMove(index));
      tile.setAttribute(
        "aria-label",
        `${letter.toUpperCase()}, ${colorName(color)}, row ${row + 1}, column ${column + 1}`,
      );
    });
    this.element.classList.toggle("won", game.won);
    this.element.classList.toggle("lost", game.over && !game.won);
  }

  hint(pair) {
    for (const index of pair) this.tiles[index].classList.add("hinted");
  }

  glide([i, j]) {
    if (matchMedia("(prefers-reduced-motion)").matches) return;
    for (const [to, from] of [[this.tiles[i], this.tiles[j]], [this.tiles[j], this.tiles[i]]]) {
      const start = `${from.offsetLeft - to.offsetLeft}px ${from.offsetTop - to.offsetTop}px`;
      to.animate({ translate: [start, "0 0"], zIndex: [1, 1] }, { duration: 220, easing: "ease-out" });
    }
  }

  select(index) {
    this.selected = index;
    this.tiles.forEach((tile, other) => tile.setAttribute("aria-pressed", other === index));
  }

  tap(index) {
    const first = this.selected;
    if (!this.game.canMove(index)) return;
    this.select(first === null ? index : null);
    if (first !== null && first !== index) this.onSwap([first, index], true);
  }

  // A press goes to the tile that belongs there, though another may still be gliding past.
  landOn({ target, clientX, clientY }) {
    const moving = this.tiles.flatMap((tile) => tile.getAnimations());
    if (!moving.length || this.game.won) return target;
    for (const animation of moving) animation.finish();
    return document.elementFromPoint(clientX, clientY);
  }

  press(event, index) {
    if (event.button !== 0 || this.drag || !this.game.canMove(index)) return;
    this.rove(index);
    this.drag = { index, pointer: event.pointerId, x: event.clientX, y: event.clientY, moved: false };
    this.tiles[index].setPointerCapture(event.pointerId);
  }

  move(event) {
    if (this.drag?.pointer !== event.pointerId) return;
    const [x, y] = [event.clientX - this.drag.x, event.clientY - this.drag.y];
    this.drag.moved ||= Math.hypot(x, y) > DRAG_PIXELS;
    if (!this.drag.moved) return;
    const [tile, target] = [this.tiles[this.drag.index], this.under(event)];
    tile.classList.add("dragged");
    tile.style.translate = `${x}px ${y}px`;
    this.tiles.forEach((other, index) => other.classList.toggle("target", index === target));
  }

  release(event) {
    if (this.drag?.pointer !== event.pointerId) return;
    const [{ index, moved }, target] = [this.drag, this.under(event)];
    this.endDrag();
    if (!moved) this.tap(index);
    else if (target >= 0) this.onSwap([index, target], false);
  }

  endDrag() {
    this.drag = null;
    for (const tile of this.tiles) {
      tile.classList.remove("dragged", "target");
      tile.style.translate = "";
    }
  }

  // The movable tile beneath the one being dragged, or -1.
  under(event) {
    const stack = document.elementsFromPoint(event.clientX, event.clientY);
    return this.tiles.findIndex(
      (tile, index) => index !== this.drag.index && stack.includes(tile) && this.game.canMove(index),
    );
  }

  key(event, index) {
    if (event.key === "Escape") this.select(null);
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const next = neighbor(this.cells, index, event.key);
    if (next < 0) return;
    this.rove(next);
    this.tiles[next].focus();
  }

  focus() {
    this.tiles.find((tile) => tile.tabIndex === 0)?.focus({ preventScroll: true });
  }

  // The board is one stop for Tab.
  rove(index) {
    this.tiles.forEach((tile, other) => (tile.tabIndex = other === index ? 0 : -1));
  }
}
