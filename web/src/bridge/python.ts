import { loadKeptAddons } from "../addons/install";
import { keptAddons } from "../addons/shelf";
import { type Listeners, startEngine } from "./engine";
import { mapFirst } from "./marks";
import { answerOf } from "./reply";
import type { Calls } from "./wire";

export { Refusal } from "./reply";

export interface Python {
  ready: Promise<void>;
  /** Waits for `ready`. Calls are answered in the order that they were made. */
  call<K extends keyof Calls>(name: K, ask: Calls[K]["ask"]): Promise<Calls[K]["answer"]>;
  /** Ends the worker and rejects pending calls, without `onDeath`. */
  stop(): void;
}

/** Starts the rules, and the add-on games that this browser keeps, in a worker of their own. */
export function startPython({ onProgress, onDeath }: Listeners = {}): Python {
  let held: string[] | undefined;
  const engine = startEngine({ onProgress, onDeath: (reason) => (held ? held.push(reason) : onDeath?.(reason)) });

  async function start(): Promise<void> {
    // Blocked storage keeps no add-ons, and must not keep the table from starting.
    const kept = mapFirst().then(keptAddons);
    const [addons] = await Promise.all([kept.catch(() => []), engine.ready]);
    // An add-on that kills the worker is switched off before anyone hears of it and starts another.
    const deaths: string[] = [];
    held = deaths;
    await loadKeptAddons(engine, addons).finally(() => {
      held = undefined;
      for (const reason of deaths) onDeath?.(reason);
    });
  }

  const ready = start();
  ready.catch(() => {}); // A caller may listen to `onDeath` alone.
  return {
    ready,
    async call(name, ask) {
      await ready;
      return answerOf(engine.run((work) => work.call(name, JSON.stringify(ask ?? null))));
    },
    stop: engine.stop,
  };
}
