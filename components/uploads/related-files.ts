import { zipFiles } from "./folder";

/** How much of each file is searched. */
const SEARCHED_BYTES = 32 << 20;
/** Sixteen characters or more, so that two files do not share an id by chance. */
const ID_IN_JSON = /"(?:trace_?id|context\.trace_id|sessionId)"\s*:\s*"([\w+/=-]{16,80})"/gi;
const ID_IN_TABLE = /\b(?:0x)?([\da-f]{32}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\b/gi;
/** A conversation that only mentions its trace has none of these. */
const PIECE_OF_TRACE = /span_?id|parentUuid|parent_?observation_?id|run_type/i;

async function traceIdsIn(file: File): Promise<Set<string>> {
  const text = await file.slice(0, SEARCHED_BYTES).text();
  if (!PIECE_OF_TRACE.test(text)) return new Set();
  const pattern = /^\s*[[{]/.test(text) ? ID_IN_JSON : ID_IN_TABLE;
  const ids = Array.from(text.matchAll(pattern), ([, id = ""]) => id.replace(/^0x/, "").toLowerCase());
  // Zeros stand for no trace.
  return new Set(ids.filter((id) => /[^0-]/.test(id)));
}

/** Files that hold pieces of the same traces become one archive, as a folder does. The rest stay as they are. */
export async function joinRelated(files: File[]): Promise<File[]> {
  if (files.length < 2) return files;
  let groups: { files: File[]; ids: Set<string> }[] = [];
  for (const file of files) {
    // A file that cannot be opened says so when it is sent.
    const ids = await traceIdsIn(file).catch(() => new Set<string>());
    const listed = [...ids];
    const related = groups.filter((group) => listed.some((id) => group.ids.has(id)));
    for (const group of related) for (const id of group.ids) ids.add(id);
    groups = groups.filter((group) => !related.includes(group));
    groups.push({ files: [...related.flatMap((group) => group.files), file], ids });
  }
  return Promise.all(groups.map((group) => asOne(group.files)));
}

function asOne(files: File[]): File | Promise<File> {
  const [first] = files;
  if (first && files.length === 1) return first;
  // Of two members with one name, an archive keeps only the later.
  const pathOf = (file: File, place: number) =>
    files.findIndex(({ name }) => name === file.name) === place ? file.name : `${place + 1}/${file.name}`;
  return zipFiles(
    `${first?.name} and ${files.length - 1} more`,
    files.map((file, place) => [pathOf(file, place), file]),
  );
}
