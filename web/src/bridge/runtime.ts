/** The files that Python is made of. tools/runtime.py says what a pack is. */

import wasmUrl from "pyodide/pyodide.asm.wasm?url";
import addonsUrl from "../../generated/packs/addons.bin?url";
import librariesUrl from "../../generated/packs/libraries.bin?url";
import rulesUrl from "../../generated/packs/rules.bin?url";
import stdlibUrl from "../../generated/packs/stdlib.bin?url";
import { download } from "./assets";

/** Summed by the build: a host that compresses does not say how large a file will be. */
declare const RUNTIME_BYTES: number;
declare const RULES_HASH: string;

/** Changes whenever any of the Python does. */
export const rulesHash = RULES_HASH;

/** Each step of the progress bar costs a frame. */
const STEPS = 20;

/** What a worker needs to start Python: each file's bytes, or its address in the offline cache. */
export interface Runtime<File = ArrayBuffer | string> {
  wasm: File;
  stdlib: File;
  packs: File[];
}

const FILES = [wasmUrl, stdlibUrl, librariesUrl, rulesUrl];

const runtimeOf = <File>([wasm, stdlib, ...packs]: File[]): Runtime<File> => ({ wasm, stdlib, packs });

/** The worker reads these itself, which leaves the page free to paint the map. */
export const keptRuntime = (): Runtime<string> => runtimeOf(FILES.map((url) => new URL(url, location.href).href));

/** The page fetches these, not the worker, so that they are on their way while the worker's own script loads. */
export async function fetchRuntime(onProgress: (fraction: number) => void): Promise<Runtime<ArrayBuffer>> {
  let received = 0;
  const count = (bytes: number) => {
    const before = Math.floor((received / RUNTIME_BYTES) * STEPS);
    received += bytes;
    const now = Math.floor((received / RUNTIME_BYTES) * STEPS);
    if (now > before) onProgress(now / STEPS);
  };
  return runtimeOf(await Promise.all(FILES.map((url) => download(url, count))));
}

/** The installer, and the parts of the standard library that the rules do without. */
export const fetchAddonsPack = (): Promise<ArrayBuffer> => download(addonsUrl);
