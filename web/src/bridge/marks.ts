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

export const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
