// Showing what went wrong on the Waffle page.

import { make } from "./dom.js";

// An error that trying again would not cure, like the server's refusal of a question.
export const refusal = (message) => Object.assign(new Error(message), { isRefusal: true });

export function showTrouble(element, error, retry, { scroll = true } = {}) {
  element.textContent = error.message;
  element.classList.add("trouble");
  if (!error.isRefusal) element.append(make("button", { type: "button", className: "retry", onclick: retry }, "Try again"));
  if (scroll) element.scrollIntoView({ block: "nearest" });
}
