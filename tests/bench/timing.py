"""Timing inside the page, so that the time of driving it from outside is left out."""

TIME_OF_MARK = """(name) => new Promise((resolve) => new PerformanceObserver((marks) => {
    for (const mark of marks.getEntriesByName(name)) resolve(mark.startTime);
}).observe({ type: "mark", buffered: true }))"""

START_WATCH = """([event, selector]) => {
    window.stopwatch = new Promise((resolve) => addEventListener(event, ({ timeStamp }) => {
        const watcher = new MutationObserver(() => {
            if (!document.querySelector(selector)) return;
            watcher.disconnect();
            const painted = () => resolve(performance.now() - timeStamp);
            requestAnimationFrame(() => scheduler.postTask(painted, { priority: "user-blocking" }));
        });
        watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
    }, { once: true, capture: true }));
}"""


def time_of(page, mark):
    """Milliseconds from the start of navigation. It observes, since polling would take time from the page."""
    return page.evaluate(TIME_OF_MARK, mark)


def until_painted(page, act, selector, event="pointerup"):
    """Milliseconds from the input event that `act` causes to the end of the first frame that shows `selector`."""
    page.evaluate(START_WATCH, [event, selector])
    act()
    return page.evaluate("stopwatch")
