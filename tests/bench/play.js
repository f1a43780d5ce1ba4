// Plays by keyboard from inside the page: thousands of commands would take too long to drive from outside.
(() => {
  const map = () => document.querySelector("canvas");
  const press = (key, held) =>
    map().dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true, ...held }));
  const token = (name) => document.querySelector(`[aria-label="${name} token"]`);

  function changed(element) {
    return new Promise((resolve) => {
      const watcher = new MutationObserver(() => resolve(watcher.disconnect()));
      watcher.observe(element, { attributes: true });
    });
  }

  async function answered(act) {
    act();
    do await (document.body.hasAttribute("data-waiting") ? changed(document.body) : scheduler.postTask(() => {}));
    while (document.querySelector("[data-waiting], section[aria-busy=true]"));
  }

  /** Milliseconds from the drop until every answer that follows it is in. */
  async function move(name, arrow) {
    const from = token(name).dataset.hex;
    await answered(() => press(arrow));
    const dropped = performance.now();
    await answered(() => press("Enter"));
    const took = performance.now() - dropped;
    await scheduler.postTask(() => {});
    if (token(name).dataset.hex === from) throw new Error(`${name} did not move`);
    return took;
  }

  async function select(name) {
    press("Escape");
    await answered(() => token(name).click());
  }

  window.play = {
    async moves(name, count) {
      const times = [];
      await select(name);
      while (times.length < count) times.push(await move(name, times.length % 2 ? "ArrowRight" : "ArrowLeft"));
      return times;
    },

    /** Each five commands are two moves, an attack, its undoing, and the next turn. */
    async commands(name, count) {
      for (let given = 0; given < count; given += 5) {
        await this.moves(name, 2);
        await answered(() => press("t"));
        while (!document.querySelector(".card-roll")) await answered(() => {});
        await answered(() => document.querySelector(".card-roll").click());
        await answered(() => press("z", { ctrlKey: true }));
        await answered(() => press("n"));
      }
    },
  };
})();
