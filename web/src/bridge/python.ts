import { type Remote, transfer, wrap } from "comlink";
import { fetchRuntime } from "./runtime";
import type { Calls } from "./wire";
import type { Engine } from "./worker";
import workerUrl from "./worker?worker&url";

/** The rules said no. The message is written for players. */
export class Refusal extends Error {}

export interface Python {
  ready: Promise<void>;
  /** Waits for `ready`. Calls are answered in the order that they were made. */
  call<K extends keyof Calls>(name: K, ask: Calls[K]["ask"]): Promise<Calls[K]["answer"]>;
  /** Ends the worker and rejects pending calls, without `onDeath`. */
  stop(): void;
}

export interface Listeners {
  onProgress?(fraction: number, label: string): void;
  /** Fired once, when Python failed to load, crashed or stopped answering. Pending and later calls are rejected. */
  onDeath?(reason: string): void;
}

const PATIENCE_SECONDS = 60;
const DOWNLOAD_SHARE = 0.6;

export function startPython({ onProgress, onDeath }: Listeners = {}): Python {
  const worker = new Worker(workerUrl, { type: "module" });
  const engine = wrap<Engine>(worker);
  const pending = new Set<(error: Error) => void>();
  let ended: Error | undefined;

  function end(reason: string): void {
    ended ??= new Error(reason);
    worker.terminate();
    for (const reject of pending) reject(ended);
    pending.clear();
  }

  function die(reason: string): void {
    if (ended) return;
    end(reason);
    onDeath?.(reason);
  }

  function unlessEnded<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      work.then(resolve, reject).finally(() => pending.delete(reject));
      if (ended) reject(ended);
      else pending.add(reject);
    });
  }

  function patiently<T>(work: Promise<T>): Promise<T> {
    const timer = setTimeout(die, PATIENCE_SECONDS * 1000, `Python gave no answer for ${PATIENCE_SECONDS} seconds.`);
    return unlessEnded(work).finally(() => clearTimeout(timer));
  }

  async function load(): Promise<void> {
    const progress = (fraction: number, label: string) => ended || onProgress?.(fraction, label);
    const runtime = await fetchRuntime((fraction) => progress(fraction * DOWNLOAD_SHARE, "Fetching the rules"));
    progress(DOWNLOAD_SHARE, "Starting the rules");
    await patiently(engine.start(transfer(runtime, [runtime.wasm, runtime.stdlib, ...runtime.wheels])));
    progress(1, "Ready");
  }

  worker.onerror = (event) => {
    event.preventDefault();
    die(event.message ? `Python stopped: ${lastLine(event.message)}` : "Python's script could not be fetched.");
  };
  whenGone(engine, () => die("Python's worker was closed."));
  const ready = unlessEnded(load().catch((error) => die(`Python could not start: ${lastLine(error.message)}`)));
  ready.catch(() => {}); // A caller may listen to `onDeath` alone.

  return {
    ready,
    async call(name, ask) {
      await ready;
      const reply = JSON.parse(await patiently(engine.call(name, JSON.stringify(ask ?? null)).catch(fault)));
      if ("refusal" in reply) throw new Refusal(reply.refusal);
      return reply.answer;
    },
    stop: () => end("Python was stopped."),
  };
}

/** Locks need a secure origin. Without one, a vanished worker is noticed when it fails to answer. */
function whenGone(engine: Remote<Engine>, gone: () => void): void {
  const lock = `hextable:worker:${Math.random()}`;
  engine.holdLock(lock).then(
    () => navigator.locks.request(lock, gone),
    () => {},
  );
}

/** A bug in Python: the traceback is for the console, and players get one line. */
function fault(error: Error): never {
  console.error(error.message);
  throw new Error(`Hextable ran into a fault of its own (${lastLine(error.message)}).`);
}

function lastLine(text: string): string {
  return text.trim().split("\n").at(-1) ?? "";
}
