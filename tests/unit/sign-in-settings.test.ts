import { expect, test } from "vitest";
import { signInSettings } from "@/lib/server/accounts/sign-in-settings";

const SSO = {
  TURNWISE_URL: "https://turnwise.example.com/",
  TURNWISE_OIDC_ISSUER: "https://id.example.com/",
  TURNWISE_OIDC_CLIENT_ID: "id",
  TURNWISE_OIDC_CLIENT_SECRET: "secret",
};

test("with nothing set, people use passwords", () => {
  expect(signInSettings({ TURNWISE_OIDC_ISSUER: "" })).toEqual({ passwords: true });
});

test("no domain joins unless it is listed, and then as a viewer", () => {
  expect(signInSettings(SSO).sso).toMatchObject({
    domains: [],
    role: "viewer",
    origin: "https://turnwise.example.com",
  });
  expect(signInSettings({ ...SSO, TURNWISE_OIDC_DOMAINS: "A.example, b.example" }).sso.domains).toEqual([
    "a.example",
    "b.example",
  ]);
});

test.for([
  [{ TURNWISE_PASSWORDS: "off" }, "nobody could sign in"],
  [{ ...SSO, TURNWISE_PASSWORDS: "no" }, "must be on or off"],
  [{ ...SSO, TURNWISE_URL: "" }, "also needs TURNWISE_URL."],
  [{ ...SSO, TURNWISE_OIDC_ISSUER: "http://id.example.com" }, "must be an https address"],
  [{ ...SSO, TURNWISE_OIDC_DOMAINS: "*.example.com" }, "must list whole domains"],
  [{ ...SSO, TURNWISE_OIDC_ROLE: "owner" }, "one of editor, reviewer, viewer"],
])("a bad setting is named (%#)", ([env, message]) => {
  expect(() => signInSettings(env)).toThrow(message);
});
