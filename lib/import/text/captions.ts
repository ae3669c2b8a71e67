const CUE = /^.*\d\.\d{3} --> \d.*\n((?:.+\n?)+)/gm;
const VOICE = /<v(?:\.[\w.-]+)? +([^>\n]{1,80})>/g;
const MARKUP = /<\/?(?:[vcibu]|lang|ruby|rt|[\d:.]+)(?:[. ][^>\n]{0,80})?>/g;
const ESCAPES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&nbsp;": "\u00A0" };

/** WebVTT captions as `Name: text` lines, with the names of their voices if they have any. Other text gives nothing. */
export function readCaptions(file: string): { text: string; voices?: string[] } | undefined {
  if (!file.startsWith("WEBVTT")) return undefined;
  const cues = [...file.replace(/\r\n?/g, "\n").matchAll(CUE)].map(([, cue = ""]) => cue.trim()).join("\n");
  const voices = new Set([...cues.matchAll(VOICE)].map(([, name = ""]) => withoutEscapes(name)));
  const text = withoutEscapes(cues.replace(VOICE, "$1: ").replace(MARKUP, ""));
  return { text, voices: voices.size > 0 ? [...voices] : undefined };
}

function withoutEscapes(text: string): string {
  return text.replace(/&\w{2,4};/g, (written) => ESCAPES[written] ?? written);
}
