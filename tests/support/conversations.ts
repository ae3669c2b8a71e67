// Model-written fixtures.

const say = (speaker, content) => ({ speaker, content });

import { readFileSync } from "node:fs";

export const HOTEL_AGENTS = [
  { name: "guest", role: "customer", instructions: "You are a guest. Book a quiet room under $150.", model: "m1" },
  { name: "hotel", role: "hotel receptionist", instructions: "You work at the front desk. Sell rooms.", model: "m2" },
];

const OPENING = [
  say("guest", "Hello, I am looking for a quiet room for two nights next week. My budget is $150 a night."),
  say("hotel", "Certainly! We have a garden room at $140 a night. Would you like me to reserve it for you?"),
  say("guest", "That sounds good to me. Could you tell me whether breakfast is included?"),
  say("hotel", "Breakfast is included in our rate. May I have your name for the reservation?"),
];

export function cleanBooking(id, metadata = {}) {
  const ending = [
    say("guest", "My name is Dana Reyes. Please book it."),
    say("hotel", "Done, Ms Reyes. See you next week."),
  ];
  return { id, metadata, agents: HOTEL_AGENTS, turns: [...OPENING, ...ending] };
}

/** The guest speaks as the hotel at turn index 4. */
export function echoingBooking(id, metadata = {}) {
  const echo = say(
    "guest",
    "Thank you for choosing our hotel! Your reservation is **confirmed** for two nights in our garden room. " +
      "Is there anything else I can help you with today? We look forward to welcoming you.",
  );
  return {
    id,
    metadata,
    agents: HOTEL_AGENTS,
    turns: [...OPENING, { ...echo, labels: ["echoing"] }, say("hotel", "Your room is booked.")],
  };
}

export function many(count, make, prefix = "c", metadata = {}) {
  return Array.from({ length: count }, (_, index) => make(`${prefix}${index}`, metadata));
}

export function jsonl(records) {
  return records.map((record) => `${typeof record === "string" ? record : JSON.stringify(record)}\n`).join("");
}

export function parseJsonl(text) {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** A fix that works: 20 of 40 baseline conversations echo, and 2 of 40 structured ones. */
export function twoVariants() {
  const variant = (name, failing) => [
    ...many(failing, echoingBooking, `${name}-echo`, { variant: name, completed: true }),
    ...many(40 - failing, cleanBooking, `${name}-clean`, { variant: name, completed: false }),
  ];
  return [...variant("baseline", 20), ...variant("structured", 2)];
}

/** The start of the sample, which has all four core failures and takes a quarter of the time to classify. */
export function smallSample() {
  return parseJsonl(readFileSync(new URL("../../samples/conversations.jsonl", import.meta.url), "utf8")).slice(0, 72);
}
