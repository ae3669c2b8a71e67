import { z } from "zod";
import { isBound, isZone } from "@/lib/transcript/period";

const bound = z.string().refine(isBound, "Write a day as 2026-03-01, or a time as 2026-03-01T09:30:00Z.").optional();

export const zoneSchema = z.string().max(64).refine(isZone, "Name a time zone, such as Europe/Paris.");

/** Which conversations count, by when they began. */
export const periodShape = {
  from: bound.describe("Keeps conversations that began on this day or later, or at this ISO time or later."),
  to: bound.describe("Keeps conversations that began on this day or earlier, or before this ISO time."),
  zone: zoneSchema.optional().describe("The IANA zone of days, and of times with no offset. It is UTC if not given."),
};
