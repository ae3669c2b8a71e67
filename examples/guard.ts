type Agent = { name: string; role: string; instructions: string };
type Turn = { speaker: string; content: string };

const { TURNWISE_SERVER, TURNWISE_TOKEN, OPENAI_BASE_URL, OPENAI_API_KEY, TURNWISE_MODEL } = process.env;

async function post(url: string, token: string | undefined, body: object, seconds: number) {
  const response = await fetch(url, {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(seconds * 1000),
  });
  if (!response.ok) throw new Error(`${response.status} ${await response.text()}`);
  return response.json();
}

/** Fails open: if Turnwise is down, busy or slow, the reply goes out unchecked. */
async function leavesRole(agents: Agent[], turns: Turn[]): Promise<boolean> {
  try {
    const { flags = [] } = await post(`${TURNWISE_SERVER}/api/v1/checks`, TURNWISE_TOKEN, { agents, turns }, 5);
    return flags.some(({ label }: { label: string }) => label === "echoing" || label === "role_flip");
  } catch (error) {
    console.error(`Not checked: ${error}`);
    return false;
  }
}

async function draft(agent: Agent, turns: Turn[], reminder = ""): Promise<Turn> {
  const messages = [
    { role: "system", content: agent.instructions + reminder },
    ...turns.map(({ speaker, content }) => ({ role: speaker === agent.name ? "assistant" : "user", content })),
  ];
  const answer = await post(
    `${OPENAI_BASE_URL}/chat/completions`,
    OPENAI_API_KEY,
    { model: TURNWISE_MODEL, messages },
    60,
  );
  return { speaker: agent.name, content: answer.choices[0].message.content };
}

async function guardedReply(agent: Agent, agents: Agent[], turns: Turn[]): Promise<Turn> {
  let reply = await draft(agent, turns);
  for (let retries = 0; retries < 2 && (await leavesRole(agents, [...turns, reply])); retries++)
    reply = await draft(agent, turns, `\nRemember: you are the ${agent.role}. Speak only as the ${agent.role}.`);
  return reply;
}

const guest = { name: "guest", role: "customer", instructions: "You are a guest. Book a quiet room under $150." };
const hotel = { name: "hotel", role: "hotel receptionist", instructions: "You work at the front desk." };
const turns = [
  { speaker: "guest", content: "Hello, I am looking for a quiet room for two nights." },
  { speaker: "hotel", content: "We have a garden room at $140 a night. May I have your name for it?" },
];
guardedReply(guest, [guest, hotel], turns).then(({ content }) => console.log(content));
