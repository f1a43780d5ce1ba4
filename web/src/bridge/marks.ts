/** Resolves once the page has made this performance mark. */
export function marked(name: string): Promise<void> {
  return new Promise((resolve) => {
    if (performance.getEntriesByName(name).length) return resolve();
    const marks = new PerformanceObserver((entries) => {
      if (entries.getEntriesByName(name).length === 0) return;
      marks.disconnect();
      resolve();
    });
    marks.observe({ type: "mark" });
  });
}

const MAP_FIRST_MS = 800;

/** On a return visit all is in the offline cache at once, and whatever else started would take time from the map. */
export async function mapFirst(): Promise<void> {
  if (!navigator.serviceWorker?.controller) return;
  await Promise.race([marked("hextable:map"), new Promise((resolve) => setTimeout(resolve, MAP_FIRST_MS))]);
}
