import { useLayoutEffect, useState } from "preact/hooks";
import type { Calls } from "../bridge/wire";
import { ask, revision } from "./table";

export interface Answered<K extends keyof Calls> {
  /** While a newer answer is on its way this is the last one, so that panels do not flicker. */
  answer?: Calls[K]["answer"];
  refusal?: string;
  /** The answer is to the question as it now stands. */
  fresh: boolean;
}

const asked = new Map<string, Promise<unknown>>();
revision.subscribe(() => asked.clear());

/** Several panels want the same answer, which holds until the campaign changes. */
function askOnce<K extends keyof Calls>(name: K, question: Calls[K]["ask"]): Promise<Calls[K]["answer"]> {
  const key = `${name} ${JSON.stringify(question)}`;
  if (!asked.has(key)) asked.set(key, ask(name, question));
  return asked.get(key) as Promise<Calls[K]["answer"]>;
}

/** Keep the answer to a question up to date: it is asked again when it or the campaign changes. Null asks nothing. */
export function useAnswer<K extends keyof Calls>(name: K, question: Calls[K]["ask"] | null): Answered<K> {
  const key = question && `${revision.value} ${JSON.stringify(question)}`;
  const [last, setLast] = useState<Omit<Answered<K>, "fresh"> & { key?: string }>({});
  useLayoutEffect(() => {
    if (!question || !key) return setLast({});
    let wanted = true;
    askOnce(name, question).then(
      (answer) => wanted && setLast({ answer, key }),
      (error: Error) => wanted && setLast({ refusal: error.message, key }),
    );
    return () => {
      wanted = false;
    };
  }, [name, key]);
  return key ? { answer: last.answer, refusal: last.refusal, fresh: last.key === key } : { fresh: false };
}
