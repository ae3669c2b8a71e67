import { z } from "zod";
import { BOUND_ADVICE, isBound, isZone, ZONE_ADVICE } from "@/lib/transcript/period";

const bound = z.string().refine(isBound, BOUND_ADVICE).optional();

export const zoneSchema = z.string().max(64).refine(isZone, ZONE_ADVICE);

/** Which conversations count, by when they began. */
export const periodShape = {
  from: bound.describe("Keeps conversations that began on this day or later, or at this ISO time or later."),
  to: bound.describe("Keeps conversations that began on this day or earlier, or before this ISO time."),
  zone: zoneSchema.optional().describe("The IANA zone of days, and of times with no offset. It is UTC if not given."),
};
