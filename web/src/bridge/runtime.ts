import wasmUrl from "pyodide/pyodide.asm.wasm?url";
import stdlibUrl from "../../generated/python_stdlib.zip?url";
import { download } from "./assets";

/** Summed by the build: a host that compresses does not say how large a file will be. */
declare const RUNTIME_BYTES: number;
declare const RULES_HASH: string;

/** Changes whenever any of the Python does. */
export const rulesHash = RULES_HASH;

/** Each step of the progress bar costs a frame. */
const STEPS = 20;

const wheelUrls = import.meta.glob<string>("../../generated/*/*.whl", {
  query: "?url",
  import: "default",
  eager: true,
});

/** The bytes that a worker needs to start Python. */
export interface Runtime {
  wasm: ArrayBuffer;
  stdlib: ArrayBuffer;
  /** By the name of their package. */
  wheels: Record<string, ArrayBuffer>;
}

/** The page fetches these, not the worker, so that they are on their way while the worker's own script loads. */
export async function fetchRuntime(onProgress: (fraction: number) => void): Promise<Runtime> {
  const urls = [wasmUrl, stdlibUrl, ...Object.values(wheelUrls)];
  let received = 0;
  const count = (bytes: number) => {
    const before = Math.floor((received / RUNTIME_BYTES) * STEPS);
    received += bytes;
    const now = Math.floor((received / RUNTIME_BYTES) * STEPS);
    if (now > before) onProgress(now / STEPS);
  };
  const [wasm, stdlib, ...wheels] = await Promise.all(urls.map((url) => download(url, count)));
  const names = Object.keys(wheelUrls).map((path) => path.replace(/.*\/|-.*/g, ""));
  return { wasm, stdlib, wheels: Object.fromEntries(names.map((name, index) => [name, wheels[index]])) };
}
