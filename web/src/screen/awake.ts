/** Keeps the display from sleeping, where the browser allows it. Returns the way to stop. */
export function stayAwake(): () => void {
  const listening = new AbortController();
  let held: Promise<WakeLockSentinel | undefined> | undefined;
  // The browser lets go whenever the page is hidden.
  const hold = () => {
    if (!document.hidden) held = navigator.wakeLock?.request().catch(() => undefined);
  };
  hold();
  document.addEventListener("visibilitychange", hold, { signal: listening.signal });
  return () => {
    listening.abort();
    void held?.then((lock) => lock?.release());
  };
}
