export const ACTIVITY_KINDS = ["sharing", "exports", "deletions", "members"] as const;

export type ActivityKind = (typeof ACTIVITY_KINDS)[number];

/** Each act that the log records: its kind, and the words that come before its subject's name. The keys are stored. */
export const ACTIONS = {
  "report.shared": ["sharing", "Shared the report"],
  "report.unshared": ["sharing", "Revoked a link to the report"],
  "dataset.exported": ["exports", "Exported the dataset"],
  "report.exported": ["exports", "Exported the report"],
  "classifier.exported": ["exports", "Downloaded the classifier"],
  "scenario.exported": ["exports", "Downloaded the scenario"],
  "dataset.deleted": ["deletions", "Deleted the dataset"],
  "import.deleted": ["deletions", "Undid the import"],
  "file.deleted": ["deletions", "Deleted the kept file"],
  "report.deleted": ["deletions", "Deleted the report"],
  "comment.deleted": ["deletions", "Deleted a comment on the report"],
  "classifier.deleted": ["deletions", "Deleted the classifier"],
  "scenario.deleted": ["deletions", "Deleted the scenario"],
  "monitor.deleted": ["deletions", "Deleted a monitor of the dataset"],
  "endpoint.deleted": ["deletions", "Removed the endpoint"],
  "invite.made": ["members", "Made an invitation for the role of"],
  "invite.revoked": ["members", "Revoked an invitation for the role of"],
  "member.joined": ["members", "Joined as"],
  "member.added": ["members", "Added the member"],
  "member.linked": ["members", "Linked single sign-on to"],
  "member.changed": ["members", "Changed the role of"],
  "member.removed": ["members", "Removed the member"],
} as const satisfies Record<string, readonly [ActivityKind, string]>;

export type Action = keyof typeof ACTIONS;

export const ACTION_NAMES = Object.keys(ACTIONS) as Action[];
