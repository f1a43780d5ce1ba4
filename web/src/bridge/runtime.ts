import wasmUrl from "pyodide/pyodide.asm.wasm?url";
import stdlibUrl from "../../generated/python_stdlib.zip?url";
import { download } from "./assets";
import { marked } from "./marks";

/** Summed by the build: a host that compresses does not say how large a file will be. */
declare const RUNTIME_BYTES: number;
declare const RULES_HASH: string;

/** Changes whenever any of the Python does. */
export const rulesHash = RULES_HASH;

const MAP_FIRST_MS = 800;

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
  // From the offline cache the files come at once, and starting Python would take the processor from the map.
  if (navigator.serviceWorker?.controller) {
    await Promise.race([marked("hextable:map"), new Promise((resolve) => setTimeout(resolve, MAP_FIRST_MS))]);
  }
  const urls = [wasmUrl, stdlibUrl, ...Object.values(wheelUrls)];
  let received = 0;
  const counter = () =>
    new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        received += chunk.length;
        onProgress(Math.min(1, received / RUNTIME_BYTES));
        stream.enqueue(chunk);
      },
    });
  const read = async (url: string) => new Response((await download(url)).body?.pipeThrough(counter())).arrayBuffer();
  const [wasm, stdlib, ...wheels] = await Promise.all(urls.map(read));
  const names = Object.keys(wheelUrls).map((path) => path.replace(/.*\/|-.*/g, ""));
  return { wasm, stdlib, wheels: Object.fromEntries(names.map((name, index) => [name, wheels[index]])) };
}
