// A game in progress, its link, and its copy in the browser's storage. The rules are the server's.

const STORED = "wordlesim-waffle";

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
function toLink({ letters, solution, number }) {
  const bytes = new TextEncoder().encode([letters, solution, number ?? ""].join(" "));
  const text = btoa(String.fromCharCode(...bytes));
  return `#1.${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export function fromLink(link) {
  try {
    const text = link.match(/^#1\.([\w-]+)$/)[1].replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(text), (symbol) => symbol.charCodeAt(0));
    const [letters, solution = "", number] = new TextDecoder().decode(bytes).split(" ");
    return { letters, solution, number: /^\d+$/.test(number) ? Number(number) : null };
  } catch {
    throw new Error("This link does not hold a board.");
  }
}

export class Game {
  static async open(board, moves = []) {
    const game = new Game();
    const start = await ask("position", board);
    game.board = { letters: start.letters, solution: start.solution, number: board.number };
    game.link = toLink(game.board);
    game.allowed = start.allowed;
    game.words = start.words;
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
    remember({ link: this.link, moves });
  }

  get left() { return this.allowed - this.moves.length; }
  get won() { return this.path.length === 0; }
  get over() { return this.won || this.left <= 0; }

  canMove(tile) { return !this.over && this.colors[tile] !== "G"; }
}
