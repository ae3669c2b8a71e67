import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** A webhook on this machine. It gives each of `answers` in turn, and then 200. "hang" is no answer at all. */
export async function startReceiver(...answers) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ path: request.url, headers: request.headers, body: await text(request) });
    const answer = answers.shift() ?? 200;
    if (answer !== "hang") response.writeHead(answer, { location: "/moved" }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { port, url: `http://127.0.0.1:${port}/private-path`, requests, close };
}
