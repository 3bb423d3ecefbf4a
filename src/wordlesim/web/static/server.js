// Asking the server. An error's message is fit to show. An error with `isRefusal` blames the
// question itself, and after any other it is worth asking again.

// The wait doubles each time that it runs out, so that a slow server is heard in the end.
let waitSeconds = 30;

async function post(route, body) {
  const isFile = body instanceof Blob;
  const timeout = new AbortController();
  const seconds = waitSeconds;
  const timer = setTimeout(() => timeout.abort(), 1000 * seconds);
  try {
    const response = await fetch(`_page/${route}`, {
      method: "POST",
      headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
      body: isFile ? body : JSON.stringify(body),
      signal: timeout.signal,
    });
    return { status: response.status, text: await response.text() };
  } catch {
    if (!timeout.signal.aborted) throw new Error("The server cannot be reached.");
    waitSeconds = 2 * seconds;
    throw new Error(`The server did not answer within ${seconds} seconds.`);
  } finally {
    clearTimeout(timer);
  }
}

// A proxy may answer in the server's place, with a page of its own.
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

export async function ask(route, body) {
  const { status, text } = await post(route, body);
  const answer = parse(text);
  if (status === 200 && answer !== null) return answer;
  const error = new Error(answer?.error ?? "Something went wrong on the server.");
  error.isRefusal = status < 500 && answer?.error !== undefined;
  throw error;
}
