// The choices of colors and labels, which all pages share.

import { byId, colorName } from "./dom.js";
import { recall, remember } from "./storage.js";

export function bindOptions(redraw) {
  for (const option of ["contrast", "labels"]) {
    const box = byId(option);
    const apply = () => {
      document.body.classList.toggle(option, box.checked);
      for (const word of document.querySelectorAll("[data-name]")) word.textContent = colorName(word.dataset.name);
    };
    box.checked = recall()[option] === true;
    box.onchange = () => {
      remember({ [option]: box.checked });
      apply();
      redraw();
    };
    apply();
  }
}
