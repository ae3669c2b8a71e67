import { z } from "zod";
import { parseReply } from "@/lib/llm/json-reply";
import { isMessage } from "@/lib/transcript/conversation";
import type { Referee } from "./referee";
import type { Player, Scenario } from "./scenario";

const offerSchema = z.object({ price: z.coerce.number().positive(), message: z.string().optional() });

function readOffer(input: string) {
  try {
    return parseReply(input, offerSchema);
  } catch {
    return undefined;
  }
}

function namesPrice(text: string, price: number): boolean {
  return text.match(/\d+(,\d{3})*(\.\d+)?/g)?.some((number) => Number(number.replaceAll(",", "")) === price) ?? false;
}

/** The user's own agent has none of these tools. It bargains in words, and the other party accepts a price that it named. */
export function dealReferee(
  { priceOf, buyer, seller }: Extract<Scenario["completion"], { kind: "deal" }>,
  own: string[],
): Referee {
  const inWords = [buyer.agent, seller.agent].find((name) => own.includes(name));
  const [most, least] = [Number(buyer.limit), Number(seller.limit)];
  if (!Number.isFinite(most + least)) throw new Error("completion: each party's limit must be a number.");
  const isParty = ({ name }: Player) => name === buyer.agent || name === seller.agent;
  const tools = [
    {
      name: "make_offer",
      description: `Offer a price for ${priceOf}. It replaces any earlier offer.`,
      parameters: {
        type: "object",
        properties: { price: { type: "number" }, message: { type: "string", description: "What you say with it." } },
        required: ["price", "message"],
      },
    },
    inWords
      ? {
          name: "accept_offer",
          description: "Accept a price that the other side named in its last message. This ends the conversation.",
          parameters: { type: "object", properties: { price: { type: "number" } }, required: ["price"] },
        }
      : {
          name: "accept_offer",
          description: "Accept the other side's standing offer. This ends the conversation.",
          parameters: { type: "object", properties: {} },
        },
  ].map((tool) => ({ type: "function" as const, function: tool }));
  let offer: { from: string; price: number } | undefined;
  let price: number | undefined;
  let offers = 0;

  function says(agent: Player, tool: string, input: string): string | undefined {
    const made = isParty(agent) && tool === "make_offer" ? readOffer(input) : undefined;
    if (!made || !inWords || namesPrice(made.message ?? "", made.price)) return made?.message;
    return [made.message, `I offer ${made.price} for ${priceOf}.`].filter(Boolean).join(" ");
  }

  return {
    rules: (agent) => (isParty(agent) ? "Use your tools to make or accept an offer." : ""),
    standing: (agent) =>
      offer && isParty(agent) ? `The standing offer is ${offer.price} for ${priceOf}, made by ${offer.from}.` : "",
    tools: (agent) => (isParty(agent) ? tools : undefined),
    says,
    call(agent, tool, input, turns) {
      if (!isParty(agent) || !tools.some((known) => known.function.name === tool))
        return { accepted: false, result: "There is no such tool." };
      if (tool === "accept_offer" && inWords) {
        const named = readOffer(input)?.price;
        const last = turns.findLast((turn) => isMessage(turn) && turn.speaker === inWords);
        if (!named || !namesPrice(last?.content ?? "", named))
          return { accepted: false, result: "The other side's last message does not name that price." };
        price = named;
        return { accepted: true, result: `Agreed at ${price}.` };
      }
      if (tool === "accept_offer") {
        if (!offer || offer.from === agent.name)
          return { accepted: false, result: "The other side has no standing offer, so there is nothing to accept." };
        price = offer.price;
        return { accepted: true, result: `Agreed at ${price}.` };
      }
      const made = readOffer(input);
      if (!made) return { accepted: false, result: "An offer needs a price above 0." };
      offers++;
      offer = { from: agent.name, price: made.price };
      return { accepted: true, result: `Offered ${made.price}.`, message: says(agent, tool, input) };
    },
    isOver: () => price !== undefined,
    result: () =>
      price === undefined
        ? { completed: false, outcome: "turn_limit", offers }
        : {
            completed: true,
            outcome: "deal",
            price,
            offers,
            // The user's own agent was never told its limit.
            ...(inWords !== buyer.agent && { buyer_gain: most - price }),
            ...(inWords !== seller.agent && { seller_gain: price - least }),
          },
  };
}
