/** Why single sign-on can end without a session. The key travels in the page's address, so no stranger's text does. */
export const SSO_REFUSALS = {
  unreachable: "The sign-in provider cannot be reached. Try again in a moment, or tell whoever runs this server.",
  denied: "The sign-in was cancelled, or the provider did not allow it.",
  expired: "That sign-in took too long, or began in another browser. Try again.",
  failed: "The sign-in could not be completed. Try again, or tell whoever runs this server: its log has the cause.",
  no_email: "The provider did not give an email address for you, and Turnwise needs one.",
  unverified: "The provider has not verified your email address. Verify it there, and try again.",
  not_allowed: "Your email address is not at a domain that may join. Ask an owner for an invitation.",
  personal: "That is a personal Google account. Sign in with your work account, or ask an owner for an invitation.",
  removed: "You are no longer a member here. Ask an owner for a new invitation.",
  other_identity:
    "Your email address belongs to a member who signs in with another account at the provider. Ask an owner to remove that member and invite you.",
  invite_spent: "This invitation has been used, has expired or was revoked. Ask for a new one.",
  no_owner: "This server has no owner yet. The first person to sign in needs the set-up code.",
};

export type SsoRefusal = keyof typeof SSO_REFUSALS;

export function refusalSentence(key: unknown): string | undefined {
  return Object.entries(SSO_REFUSALS).find(([each]) => each === key)?.[1];
}
