// A game in progress, its link, and its copy in the browser's storage. The rules are the server's.

const STORED = "wordlesim-waffle";
const KEPT_GAMES = 30;
const MOST_SWAPS = 99;

export async function ask(route, body) {
  const isFile = body instanceof Blob;
  let response;
  try {
    response = await fetch(`_page/${route}`, {
      method: "POST",
      headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
      body: isFile ? body : JSON.stringify(body),
    });
  } catch {
    throw new Error("The server cannot be reached.");
  }
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.error ?? `The server answered ${response.status}.`);
  return answer;
}

// Storage may be switched off or full, and then the game just does not outlast the page.
export function recall() {
  try {
    const stored = JSON.parse(localStorage.getItem(STORED));
    return stored?.version === 1 ? stored : {};
  } catch {
    return {};
  }
}

export function remember(fields) {
  try {
    localStorage.setItem(STORED, JSON.stringify({ ...recall(), ...fields, version: 1 }));
  } catch {
    // See above.
  }
}

// A link is "#1." and then base64url, so that the solution is not in plain sight.
function toLink({ letters, solution, number, allowed }) {
  const bytes = new TextEncoder().encode([letters, solution, number, allowed].join(" ").trimEnd());
  const text = btoa(String.fromCharCode(...bytes));
  return `#1.${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export const wholeNumber = (text) => (/^\d{1,9}$/.test(text) ? Number(text) : null);

export function fromLink(link) {
  try {
    const text = link.match(/^#1\.([\w-]+)$/)[1].replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(text), (symbol) => symbol.charCodeAt(0));
    const fields = new TextDecoder("utf-8", { fatal: true }).decode(bytes).split(" ");
    const [letters, solution = "", number, allowed] = fields;
    return { letters, solution, number: wholeNumber(number), allowed: wholeNumber(allowed) };
  } catch {
    throw new Error("This link does not hold a board.");
  }
}

export class Game {
  static async open(board) {
    const game = new Game();
    const start = await ask("position", board);
    game.board = { ...board, letters: start.letters, solution: start.solution };
    game.link = toLink(game.board);
    game.allowed = Math.min(board.allowed ?? start.allowed, MOST_SWAPS);
    game.words = start.words;
    const moves = recall().games?.[game.link];
    const isTile = (tile) => Number.isInteger(tile) && tile >= 0 && tile < [...start.letters].length;
    const isMove = (move) => Array.isArray(move) && move.length === 2 && move.every(isTile);
    await game.setMoves(Array.isArray(moves) && moves.every(isMove) ? moves : []);
    return game;
  }

  async setMoves(moves) {
    const letters = [...this.board.letters];
    const history = moves.map(([i, j]) => {
      [letters[i], letters[j]] = [letters[j], letters[i]];
      return [{ tile: i, letter: letters[j] }, { tile: j, letter: letters[i] }];
    });
    const { colors, path } = await ask("position", { ...this.board, letters: letters.join("") });
    Object.assign(this, { moves, history, letters, colors, path });
    const others = Object.entries(recall().games ?? {}).filter(([link]) => link !== this.link);
    const games = Object.fromEntries([...others, [this.link, moves]].slice(-KEPT_GAMES));
    remember({ link: this.link, games });
  }

  get left() { return this.allowed - this.moves.length; }
  get won() { return this.path.length === 0; }
  get over() { return this.won || this.left <= 0; }

  canMove(tile) { return !this.over && this.colors[tile] !== "G"; }
}
