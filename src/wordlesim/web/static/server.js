// Asking the server. An error's message is fit to show.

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
  if (!response.ok) {
    throw Object.assign(new Error(answer.error ?? "Something went wrong on the server."), { isRefusal: true });
  }
  return answer;
}
