// Asking the server. The body of each request is a game file.

export class Refusal extends Error {}

export async function ask(route, file, query = {}, signal = undefined) {
  const given = Object.entries(query).filter(([, value]) => value !== null && value !== undefined);
  let response, answer;
  try {
    const url = `api/${route}?${new URLSearchParams(given)}`;
    response = await fetch(url, { method: "POST", body: file, signal });
    answer = await response.json();
  } catch {
    throw new Refusal("No answer from limitx serve. Your game is safe: start it, and try again.");
  }
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}
