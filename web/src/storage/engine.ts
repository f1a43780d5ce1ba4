/** The Python that is running now. */

import { type Python, startPython } from "../bridge/python";
import { pythonFailure, starting } from "./status";

let running: Python | undefined;

export function replacePython(onDeath: (reason: string) => void): void {
  running?.stop();
  running = startPython({
    onProgress(fraction, label) {
      if (fraction < 1) starting.value = { fraction, label };
    },
    onDeath,
  });
  pythonFailure.value = null;
  starting.value = { fraction: 0, label: "Starting" };
}

/** Straight to the worker, whether or not a campaign is open. */
export const call: Python["call"] = (name, ask) =>
  running?.call(name, ask) ?? Promise.reject(new Error("Python has not been started."));
