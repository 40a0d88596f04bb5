const GONE = "The tutor is not running. Start `deduce play` again; your marks are kept.";

/** Put a question to the server. A refusal is thrown with the server's own message. */
export async function ask(name, fields, signal) {
  const request = fields && { method: "POST", body: JSON.stringify(fields) };
  const response = await fetch(`/api/${name}`, { ...request, signal }).catch(() => Promise.reject(new Error(GONE)));
  const answer = await response.json().catch(() => ({ error: "the tutor failed; its terminal says why" }));
  if (answer.error) throw new Error(`Sorry: ${answer.error.replace(/\.$/, "")}.`);
  return answer;
}
