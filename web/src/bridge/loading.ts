/** Inside the worker: loads Pyodide and the packs, from the beginning or from a snapshot of its memory. */

import { unzipSync } from "fflate";
import { type Lockfile, loadPyodide, type PyodideAPI, type PyodideConfig } from "pyodide";
// @ts-expect-error Pyodide ships no types for this module.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { fetched } from "./fetching";
import type { Runtime } from "./runtime";

/** Never contacted: `serveFromMemory` answers for it. */
const HOME = "https://pyodide.invalid/";
const SITE_PACKAGES = `/lib/python${info.python.split(".", 2).join(".")}/site-packages`;

type Files = Record<string, Uint8Array>;
/** Private to Pyodide, and so good only for the version that package.json pins. */
type Snapshots = { _makeSnapshot?: boolean; _loadSnapshot?: Promise<ArrayBuffer> };

export async function load(runtime: Runtime, snapshots: Snapshots = {}): Promise<PyodideAPI> {
  const compiled = compile(runtime.wasm); // On another thread, while this one unpacks.
  const [stdlib, ...packs] = await Promise.all([runtime.stdlib, ...runtime.packs].map(inflate));
  const files: Files = Object.assign({}, ...packs.map((pack) => unzipSync(pack)));
  const native = Object.keys(files).filter((name) => name.endsWith(".so"));
  const served = native.map((name) => [`${SITE_PACKAGES}/${name}`, files[name]]);
  serveFromMemory(compiled, { "python_stdlib.zip": stdlib, ...Object.fromEntries(served) });
  return loadPyodide({
    indexURL: HOME,
    packageBaseUrl: HOME,
    lockFileContents: { info, packages: {} } as Lockfile,
    // A snapshot holds memory alone. Native modules linked before Python starts get the same addresses every time.
    createPyodideModule: (settings) =>
      createPyodideModule({ ...settings, dynamicLibraries: served.map(([path]) => path) }),
    fsInit: async (system) => install(files, system),
    ...(snapshots as PyodideConfig),
  });
}

export async function addPack(pyodide: PyodideAPI, pack: ArrayBuffer): Promise<void> {
  install(unzipSync(await inflate(pack)), pyodide.FS);
  pyodide.pyimport("importlib").invalidate_caches();
}

/** Only what is streamed gets the machine code that the browser kept from the last visit. */
async function compile(wasm: ArrayBuffer | string): Promise<WebAssembly.Module> {
  if (typeof wasm !== "string") return WebAssembly.compile(wasm);
  const response = await fetched(wasm);
  const typed = response.headers.get("Content-Type") === "application/wasm";
  return typed ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

async function inflate(pack: ArrayBuffer | string): Promise<Uint8Array> {
  const { body } = typeof pack === "string" ? await fetched(pack) : new Response(pack);
  return new Uint8Array(await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

/** Pyodide takes only addresses. From memory it needs no MIME type from the host, and no host at all from disk. */
function serveFromMemory(compiled: Promise<WebAssembly.Module>, files: Record<string, Uint8Array<ArrayBuffer>>): void {
  self.fetch = async (url) => {
    const name = String(url).replace(HOME, "");
    if (name in files || name === "pyodide.asm.wasm") return new Response(files[name]);
    throw new TypeError("Python has no network in Hextable.");
  };
  // Pyodide would only log a failure here, and then wait for ever.
  WebAssembly.instantiateStreaming = (_, imports) => {
    const instance = compiled.then(async (module) => ({
      module,
      instance: await WebAssembly.instantiate(module, imports),
    }));
    instance.catch(reportError);
    return instance;
  };
}

/** Much quicker than micropip, which is kept for add-ons: these files are our own and need no checks. */
function install(files: Files, system: PyodideAPI["FS"]): void {
  const paths = Object.keys(files).map((name) => `${SITE_PACKAGES}/${name}`);
  for (const folder of new Set(paths.map((path) => path.slice(0, path.lastIndexOf("/"))))) system.mkdirTree(folder);
  for (const [name, content] of Object.entries(files)) {
    if (!name.endsWith("/")) system.writeFile(`${SITE_PACKAGES}/${name}`, content, { canOwn: true });
  }
}
