// Asking before help ends a streak.

import { byId } from "./dom.js";
import { statistics } from "./storage.js";

export function mayHelp(game) {
  const [{ streak }, dialog] = [statistics(), byId("asking")];
  if (!streak || !game.isAtStake) return Promise.resolve(true);
  byId("cost").textContent = `A game with help earns no stars, and ends your streak of ${streak}.`;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "help")));
}
