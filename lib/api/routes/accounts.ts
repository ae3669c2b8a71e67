import { z } from "zod";
import { namedSchema, nameSchema, textSchema } from "./inputs";
import { timestamp } from "./outputs";
import type { RouteGroup } from "./route";
import { member } from "./team";

export const emailSchema = textSchema
  .trim()
  .toLowerCase()
  .max(254)
  .pipe(z.email("Enter an email address, such as name@example.com."));

const passwordSchema = z.string().min(8, "Use at least 8 characters.").max(128, "Use at most 128 characters.");

export const newAccountSchema = z.strictObject({ name: nameSchema, email: emailSchema, password: passwordSchema });

export const setupSchema = newAccountSchema.extend({
  code: z
    .string()
    .optional()
    .describe(
      "The set-up code that the server printed. It is needed unless the server is reached directly on its own machine.",
    ),
});

export const signInSchema = z.strictObject({ email: emailSchema, password: z.string().max(128) });

export const passwordChangeSchema = z.strictObject({ current: z.string().max(128), password: passwordSchema });

export const accountRoutes = {
  "GET /api/v1/me": { summary: "Get the caller", role: "viewer", output: member },
  "GET /api/v1/tokens": {
    summary: "List the caller's API tokens",
    role: "viewer",
    output: z.object({ tokens: z.array(z.object({ id: z.string(), name: z.string(), createdAt: timestamp })) }),
  },
  "POST /api/v1/tokens": {
    summary: "Make an API token",
    role: "viewer",
    body: namedSchema,
    status: 201,
    output: z.object({ id: z.string(), name: z.string(), token: z.string().describe("It is shown only this once.") }),
  },
  "DELETE /api/v1/tokens/{id}": { summary: "Revoke one of the caller's API tokens", role: "viewer" },
  "PUT /api/v1/password": {
    summary: "Change the caller's password",
    description: "This also ends the caller's other sessions.",
    role: "viewer",
    body: passwordChangeSchema,
    setsSession: true,
  },
  "POST /api/setup": {
    summary: "Make the first owner's account",
    description: "This works only until the server has an owner who can sign in.",
    role: null,
    body: setupSchema,
    setsSession: true,
  },
  "POST /api/join/{secret}": {
    summary: "Accept an invitation",
    description: "The secret is the last part of the invitation's address.",
    role: null,
    body: newAccountSchema,
    setsSession: true,
  },
  "POST /api/session": {
    summary: "Sign in",
    description: "Like every route that takes a password, it answers 403 if passwords are turned off.",
    role: null,
    body: signInSchema,
    setsSession: true,
  },
  "DELETE /api/session": { summary: "Sign out", role: null, setsSession: true },
} satisfies RouteGroup;
