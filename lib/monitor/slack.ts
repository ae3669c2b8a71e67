export interface Message {
  title: string;
  detail: string;
  url: string;
  examples: { conversation: string; turn: number; url: string; text?: string }[];
}

/** By its host, or by the shape of its path if it is behind a proxy. */
export function isSlack({ hostname, pathname }: URL): boolean {
  return /^hooks\.slack(-gov)?\.com$/.test(hostname) || /^\/services\/T\w+\/B\w+\/\w+$/.test(pathname);
}

/** Mentions and disguised links are all written with angle brackets. On one line, text cannot leave its quotation. */
function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replace(/\s+/g, " ");
}

const link = (url: string, name: string) => `<${escaped(url)}|${escaped(name)}>`;

export function slackBody({ title, detail, url, examples }: Message) {
  const lines = examples.flatMap(({ conversation, turn, url, text }) => [
    `• ${link(url, `${conversation}, turn ${turn}`)}`,
    ...(text ? [`> ${escaped(text)}`] : []),
  ]);
  const text = [`*${escaped(title)}*`, escaped(detail), ...lines, link(url, "Open in Turnwise")].join("\n");
  return { text, unfurl_links: false, unfurl_media: false };
}
