import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

export const completion = (message, finish_reason = "stop") => ({
  body: {
    choices: [{ index: 0, finish_reason, message: { role: "assistant", content: null, ...message } }],
    usage: { prompt_tokens: 100, completion_tokens: 10 },
  },
});
export const says = (value) => completion({ content: typeof value === "string" ? value : JSON.stringify(value) });
export const fails = (status, error, headers = {}) => ({ status, headers, body: { error } });
export const transcriptOf = (request) => JSON.parse(request.messages.at(-1).content);

/** Flags the turns in which a guest speaks as the hotel, with the first label that it was given. */
export function judgeEchoes(request) {
  if (request.messages.length === 1) return says("OK");
  const [, label] = request.messages[0].content.match(/^## (.+)$/m);
  const echoes = transcriptOf(request).turns.filter(({ text }) => text.includes("choosing our hotel"));
  return says({
    findings: echoes.map(({ turn }) => ({
      turn,
      label,
      quote: "your reservation is confirmed",
      reason: "Confirms the booking.",
      earlier_turn: 2,
      confidence: 0.9,
    })),
  });
}

/** A local Chat Completions endpoint. Set `answer` to script it, and `models` to give it a list. */
export async function startEndpoint(answer = judgeEchoes, port = 0) {
  const endpoint = {
    answer,
    requests: [],
    keys: [],
    open: 0,
    mostOpen: 0,
    url: "",
    close: () => server.close().closeAllConnections(),
  };
  const server = createServer(async (request, response) => {
    if (request.method === "GET") {
      const data = endpoint.models?.map((id) => ({ id }));
      return response.writeHead(data ? 200 : 404, { "content-type": "application/json" }).end(JSON.stringify({ data }));
    }
    const sent = await json(request);
    endpoint.requests.push(sent);
    endpoint.keys.push(request.headers.authorization);
    endpoint.mostOpen = Math.max(endpoint.mostOpen, ++endpoint.open);
    const { status = 200, headers, body, text } = await endpoint.answer(sent, endpoint.requests.length);
    endpoint.open--;
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(text ?? JSON.stringify(body));
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  endpoint.url = `http://127.0.0.1:${server.address().port}/v1`;
  return endpoint;
}
