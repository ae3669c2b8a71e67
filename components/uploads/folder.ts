import { Zip, ZipPassThrough } from "fflate";
import { errorMessage } from "@/lib/error-message";
import { isHiddenPath } from "@/lib/import/files/log-file";

/** A folder goes up as one archive, so that it is one import, and files that belong together are read together. */
export async function zipFiles(name: string, files: [path: string, File][]): Promise<File> {
  const parts: Blob[] = [];
  const zip = new Zip((_, data) => parts.push(new Blob([data as BlobPart])));
  for (const [path, file] of files.filter(([path]) => !isHiddenPath(path))) {
    const member = new ZipPassThrough(path);
    zip.add(member);
    member.push(new Uint8Array(await file.arrayBuffer()), true);
  }
  zip.end();
  return new File(parts, `${name}.zip`);
}

export function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const dropped = [...items].flatMap((item): (File | Promise<File>)[] => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return [zipFolder(entry)];
    return file ? [file] : [];
  });
  return Promise.all(dropped);
}

async function zipFolder(folder: FileSystemEntry): Promise<File> {
  try {
    return await zipFiles(folder.name, await filesIn(folder));
  } catch (cause) {
    throw new Error(`The browser could not read the folder ${folder.name}. ${errorMessage(cause)}`);
  }
}

async function filesIn(entry: FileSystemEntry): Promise<[string, File][]> {
  if (entry.isFile)
    return [
      [entry.fullPath.slice(1), await new Promise((done, fail) => (entry as FileSystemFileEntry).file(done, fail))],
    ];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: [string, File][][] = [];
  for (;;) {
    // It gives a hundred or so at a time.
    const batch = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map(filesIn))));
  }
}
