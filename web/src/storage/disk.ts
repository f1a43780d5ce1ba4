/** Picking and saving the user's own files. */

import { fileOpen, fileSave } from "browser-fs-access";

function unlessCancelled(error: unknown): null {
  if (error instanceof DOMException && error.name === "AbortError") return null;
  throw error;
}

/** Null if the user cancels. Extensions are written as ".png". */
export function pickFile(description: string, extensions: string[]): Promise<File | null> {
  return fileOpen({ description, extensions }).catch(unlessCancelled);
}

/** False if the user cancels. Call it straight from a tap, with a promise if the content takes time to make. */
export async function saveFile(content: Blob | Promise<Blob>, name: string, extension: string): Promise<boolean> {
  const saving = fileSave(content, { fileName: fileName(name, extension), extensions: [extension] });
  return (await saving.then(() => true, unlessCancelled)) ?? false;
}

export function fileName(name: string, extension: string): string {
  return (name.replace(/[\p{Cc}<>:"/\\|?*]+/gu, " ").replace(/^[ .]+|[ .]+$/g, "") || "Hextable") + extension;
}

/** `what` names the file in a refusal. */
export async function readText(file: Blob, what: string, mostBytes: number): Promise<string> {
  if (file.size > mostBytes) throw new Error(`${what} is larger than the limit of ${mostBytes / 1e6} MB.`);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${what} is not UTF-8 text. If you edited it, save it again with the encoding UTF-8.`);
  }
}
