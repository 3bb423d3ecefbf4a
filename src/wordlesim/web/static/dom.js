// Small helpers for the pages. Text from files and links is only ever set as textContent.

export const byId = (id) => document.getElementById(id);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const isShown = (element) => element.getClientRects().length > 0;

export const LABELS = { G: "right", Y: "near", B: "off" };
export const NEXT_COLOR = { B: "Y", Y: "G", G: "B" };

export const isHighContrast = () => document.body.classList.contains("contrast");

export function colorName(color) {
  return (isHighContrast() ? { G: "orange", Y: "blue" } : { G: "green", Y: "yellow" })[color] ?? "gray";
}

export const squareOf = (color) => (isHighContrast() ? { G: "🟧", Y: "🟦" } : { G: "🟩", Y: "🟨" })[color] ?? "⬛";

// Pages on plain http have no navigator.clipboard, but may still copy what is selected.
function copyBySelection(text) {
  const focused = document.activeElement;
  const field = make("textarea", { value: text, readOnly: true });
  Object.assign(field.style, { position: "fixed", top: 0, opacity: 0 });
  document.body.append(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, text.length);
  const isCopied = document.execCommand("copy");
  field.remove();
  focused.focus({ preventScroll: true });
  return isCopied;
}

// What to tell the player: that the text is copied, or else the text itself.
export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyBySelection(text)) return `${what}:\n${text}`;
  }
  return `${what} is copied.`;
}

// The first click of a double click may change the page, and the second then lands on something else.
// Quick taps on two neighbors count as a double click too, but leave the first one where it was.
let last = null;
addEventListener(
  "click",
  (event) => {
    const isRepeat = last && event.detail > 1 && event.target !== last.target;
    if (isRepeat && !last.target.contains(document.elementFromPoint(last.x, last.y))) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { target: event.target, x: event.clientX, y: event.clientY };
  },
  true,
);
