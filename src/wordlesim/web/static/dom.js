// Small helpers for the page. Text from files and links is only ever set as textContent.

export const byId = (id) => document.getElementById(id);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const isHighContrast = () => document.body.classList.contains("contrast");

export function colorName(color) {
  return (isHighContrast() ? { G: "orange", Y: "blue" } : { G: "green", Y: "yellow" })[color] ?? "gray";
}
