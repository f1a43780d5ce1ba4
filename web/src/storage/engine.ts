/** Python's life: started first of all, and started again if it dies. */

import { type Python, startPython } from "../bridge/python";
import { pythonFailure, starting } from "./status";

type Preparation = (python: Python) => Promise<unknown>;

const preparations: Preparation[] = [];
let running: Python | undefined;
let prepared: Promise<Python>;

/** Work for every new Python before a campaign is opened in it, such as installing add-ons. */
export function onPythonStart(prepare: Preparation): void {
  preparations.push(prepare);
}

export function startEngine(onDeath: (reason: string) => void): void {
  running?.stop();
  const started = startPython({
    onProgress(fraction, label) {
      if (fraction < 1) starting.value = { fraction, label };
    },
    onDeath,
  });
  running = started;
  pythonFailure.value = null;
  starting.value = { fraction: 0, label: "Starting" };
  prepared = started.ready.then(async () => {
    for (const prepare of preparations) await prepare(started);
    return started;
  });
  prepared.catch(() => {}); // `onDeath` tells of it.
}

/** Straight to the worker, whether or not a campaign is open. */
export const call: Python["call"] = async (name, ask) => (await prepared).call(name, ask);
