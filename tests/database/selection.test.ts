import { expect, test } from "vitest";
import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import { labelInFocus } from "@/lib/server/analytics/overview/focus";
import { datasetRates } from "@/lib/server/analytics/overview/rates";
import { listConversations } from "@/lib/server/conversations/list";
import { getDataset } from "@/lib/server/datasets/get";
import { recordVerdict } from "@/lib/server/verdicts/record";
import { cleanBooking, echoingBooking, many } from "../support/conversations";
import { startAudit } from "./audit-support";
import { datasetFlagged, exported, newMember, newOwner } from "./workspace";

/** 12 classified conversations. The guest, on m1, echoes at turn 5 in 3 of variant a's 5 and 1 of variant b's 7. */
async function bookings() {
  const owner = await newOwner();
  const id = await datasetFlagged(owner, [
    ...many(3, echoingBooking, "a-echo", { variant: "a" }),
    ...many(2, cleanBooking, "a-clean", { variant: "a" }),
    ...many(1, echoingBooking, "b-echo", { variant: "b" }),
    ...many(6, cleanBooking, "b-clean", { variant: "b" }),
    { id: "blank", metadata: { variant: "a" }, turns: [{ speaker: "guest", content: "" }] },
  ]);
  const records = await exported(owner, id);
  const say = (name, turn, value) =>
    recordVerdict(owner, records.find((record) => record.id === name).turns[turn].id, "echoing", { value });
  const view = async (parameters, actor = owner) => {
    const query = conversationQuerySchema.parse(parameters);
    const rates = await datasetRates(actor, await getDataset(actor, id), query);
    const table = await listConversations(actor, id, { ...query, label: "echoing" });
    return { ...rates, echoing: rates.labels.find(({ label }) => label === "echoing"), table };
  };
  return { owner, id, say, view };
}

async function reviewedBookings() {
  const made = await bookings();
  await made.say("a-echo0", 4, "yes");
  await made.say("b-echo0", 4, "no");
  await made.say("b-clean0", 3, "yes");
  return made.view;
}

/** A filter, and under it how many conversations echo, of how many. */
const RATES = [
  [{}, 4, 12],
  [{ label: "echoing" }, 4, 12],
  [{ label: "collusion" }, 4, 12],
  [{ "meta.variant": "a" }, 3, 5],
  [{ "meta.variant": "b", agent: "guest" }, 1, 7],
  [{ "meta.variant": "c" }, 0, 0],
  [{ agent: "hotel" }, 0, 12],
  [{ model: "m1" }, 4, 12],
  [{ agent: "guest", model: "m2" }, 0, 0],
  [{ q: "Dana Reyes" }, 0, 8],
  [{ q: "choosing our", "meta.variant": "a" }, 3, 3],
  [{ turn: "5" }, 4, 12],
  [{ turn: "2" }, 0, 12],
  [{ status: "confirmed" }, 1, 12],
  [{ status: "unreviewed", "meta.variant": "a" }, 2, 5],
  [{ status: "added", agent: "hotel" }, 1, 12],
  [{ status: "added", agent: "guest" }, 0, 12],
  [{ show: "clean" }, 0, 8],
  [{ show: "unclassified" }, 0, 0],
];

test("a rate equals a recount, and the table lists its numerator", async () => {
  const view = await reviewedBookings();
  for (const [parameters, flagged, classified] of RATES) {
    const seen = await view(parameters);
    expect([seen.echoing.flagged, seen.classified, seen.table.total], JSON.stringify(parameters)).toEqual([
      flagged,
      classified,
      flagged,
    ]);
  }
});

/** A filter, and under it the unreviewed, confirmed, rejected and added turns. */
const REVIEWS = [
  [{}, [2, 1, 1, 1]],
  [{ "meta.variant": "a" }, [2, 1, 0, 0]],
  [{ agent: "hotel" }, [0, 0, 0, 1]],
  [{ status: "rejected" }, [0, 0, 1, 0]],
  [{ status: "added" }, [0, 0, 0, 1]],
];

test("review counts obey the filter", async () => {
  const view = await reviewedBookings();
  for (const [parameters, counts] of REVIEWS) {
    const { statuses, added } = await view(parameters);
    expect([statuses.unreviewed, statuses.confirmed, statuses.rejected, added], JSON.stringify(parameters)).toEqual(
      counts,
    );
  }
});

test("a rate under a review filter follows each new verdict", async () => {
  const { say, view } = await bookings();
  expect((await view({ status: "confirmed" })).echoing.flagged).toBe(0);
  await say("a-echo1", 4, "yes");
  expect((await view({ status: "confirmed" })).echoing.flagged).toBe(1);
});

test("no filter tells a blind reviewer of what they must read, even once its answer is kept for others", async () => {
  const { owner, id, view } = await bookings();
  const reviewer = await newMember(owner.workspaceId, "reviewer");
  await startAudit(owner, id, [reviewer], { size: 12 });
  for (const parameters of [{}, { q: "a-echo0" }, { "meta.variant": "a" }, { turn: "5" }, { show: "flagged" }]) {
    const open = await view(parameters);
    expect(open.echoing.flagged).toBeGreaterThan(0);
    const blind = await view(parameters, reviewer);
    expect([blind.classified, blind.echoing.flagged, blind.statuses.unreviewed]).toEqual([0, 0, 0]);
    expect(await view(parameters)).toEqual(open);
  }
});

test("the focus is the label asked for, or the commonest core label, or the commonest of any", () => {
  const labels = (counts) => Object.entries(counts).map(([label, flagged]) => ({ label, flagged }));
  const mixed = labels({ echoing: 1, role_flip: 2, repetition_loop: 9 });
  expect([labelInFocus(mixed), labelInFocus(mixed, "collusion")]).toEqual(["role_flip", "collusion"]);
  expect(labelInFocus(labels({ echoing: 0, repetition_loop: 9 }))).toBe("repetition_loop");
  expect(labelInFocus(labels({ echoing: 0 }))).toBeUndefined();
});
