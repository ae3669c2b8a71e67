import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";

const LOGIN_PAGE = `<!doctype html><title>Provider</title>
  <form><input name="account" aria-label="Account"><button>Enter</button><button name="deny" value="1">Deny</button></form>`;

/** A real OpenID provider on loopback, for the Turnwise at `origin`. `people` holds each account's claims. */
export async function startProvider(origin, people) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  const issuer = `http://127.0.0.1:${port}`;
  const client = { client_id: "turnwise", client_secret: "a secret: of+the/client" };
  const provider = new Provider(issuer, {
    clients: [{ ...client, redirect_uris: [`${origin}/api/auth/callback/sso`] }],
    claims: { email: ["email", "email_verified", "xms_edov"], profile: ["name"] },
    cookies: { keys: ["test"] },
    // Its own login page loads a font from another host.
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub, ...people[sub] }) }),
  });
  const answer = provider.callback();
  server.on("request", async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, issuer);
    if (!pathname.startsWith("/interaction/")) return answer(request, response);
    if (searchParams.has("deny")) return provider.interactionFinished(request, response, { error: "access_denied" });
    const accountId = searchParams.get("account");
    if (!accountId) return response.setHeader("content-type", "text/html").end(LOGIN_PAGE);
    const grant = new provider.Grant({ accountId, clientId: client.client_id });
    grant.addOIDCScope("openid email profile");
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });
  return {
    env: {
      TURNWISE_URL: origin,
      TURNWISE_OIDC_ISSUER: issuer,
      TURNWISE_OIDC_CLIENT_ID: client.client_id,
      TURNWISE_OIDC_CLIENT_SECRET: client.client_secret,
    },
    stop: () => server.close().closeAllConnections(),
    resume: () => once(server.listen(port, "127.0.0.1"), "listening"),
  };
}
