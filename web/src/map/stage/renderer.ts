import { effect } from "@preact/signals";
import { COLOURS } from "../canvas";
import { rectOf } from "../geometry";
import { grid, pose, toScreen, viewport, visibleBox } from "./camera";
import { bands } from "./layers";
import { Level, type Projection } from "./tiles";

/** Painting new tiles may take this much of a frame: little while the view moves, more when it rests. */
const BUDGET_MS = { moving: 3, resting: 24 };
/** A zoom stretches the old tiles, and paints sharp ones once it has paused this long. */
const SETTLE_MS = 120;
/** The whole scene, small: what shows where no sharp tile is ready. */
const OVERVIEW = { pixels: 1100, density: 18 };
/** The grid before any scene. Tiles painted for it would only hold up the first scene. */
const NO_SCENE = grid.peek();

/** Keeps a canvas painted. It asks for a frame only when something changed or tiles are still owed. */
export class Renderer {
  private readonly ctx: CanvasRenderingContext2D;
  private readonly stopWatching: () => void;
  private levels: { sharp: Level; former: Level | null; overview: Level } | null = null;
  private shown = { grid: grid.peek(), pose: pose.peek(), zoomedAt: 0, movedAt: 0 };
  private frame = 0;
  private outdated = true;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly onPainted: () => void,
  ) {
    this.ctx = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
    this.ctx.fillStyle = COLOURS.table;
    this.ctx.fillRect(0, 0, canvas.width, canvas.height);
    this.stopWatching = effect(() => {
      for (const source of [grid, pose, viewport, ...Object.values(bands)]) source.value;
      this.outdated = true;
      this.schedule();
    });
  }

  stop(): void {
    this.stopWatching();
    cancelAnimationFrame(this.frame);
  }

  private schedule(): void {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      if (viewport.peek().width > 0 && grid.peek() !== NO_SCENE && !this.paint()) this.schedule();
    });
  }

  /** Paints one frame, and says whether nothing is left to do. */
  private paint(): boolean {
    const now = performance.now();
    const onto = this.projection();
    const fresh = this.follow(now, onto);
    const { sharp, former, overview } = this.levels as NonNullable<Renderer["levels"]>;
    const resting = now - this.shown.movedAt > SETTLE_MS;
    const deadline = now + (resting ? BUDGET_MS.resting : BUDGET_MS.moving);
    if (fresh) sharp.sketch(onto, overview);
    const exact = sharp.density === onto.density;
    const complete = exact && sharp.fill(onto, deadline);

    if (this.outdated) {
      const { ctx } = this;
      ctx.fillStyle = COLOURS.table;
      ctx.fillRect(0, 0, onto.width, onto.height);
      // Smoothing a whole window costs more than a frame without a GPU, and is not missed in motion.
      ctx.imageSmoothingEnabled = false;
      if (!sharp.covers(onto)) {
        if (!former?.covers(onto)) {
          overview.fill(onto, overview.covers(onto) ? deadline : Infinity);
          overview.draw(ctx, onto);
        }
        former?.draw(ctx, onto);
      }
      sharp.draw(ctx, onto);
      ctx.imageSmoothingEnabled = true;
      this.paintLive(onto);
      this.outdated = !complete;
      this.publish(onto, complete);
      this.onPainted();
    }
    if (!complete || fresh) return false;
    if (this.levels) this.levels.former = null;
    // Spare time goes to what a pan or a zoom will uncover.
    const spare = now + BUDGET_MS.moving;
    return sharp.fill(onto, spare, 1) && overview.fill(overview.whole(), spare);
  }

  /** Starts new levels where the grid or the magnification has changed, and says whether all the old ones are void. */
  private follow(now: number, onto: Projection): boolean {
    const { turns, scale } = pose.peek();
    const { ratio } = viewport.peek();
    const before = this.shown;
    const fresh = !this.levels || before.grid !== grid.peek() || before.pose.turns !== turns;
    this.shown = {
      grid: grid.peek(),
      pose: pose.peek(),
      zoomedAt: before.pose.scale === scale ? before.zoomedAt : now,
      movedAt: before.pose === pose.peek() ? before.movedAt : now,
    };
    if (fresh || !this.levels) {
      const [, , width, height] = rectOf(grid.peek().bounds);
      const overview = new Level(Math.min(OVERVIEW.density, OVERVIEW.pixels / Math.max(width, height)), 1, turns);
      this.levels = { sharp: new Level(onto.density, ratio, turns), former: null, overview };
    } else if (this.levels.sharp.density !== onto.density && now - this.shown.zoomedAt > SETTLE_MS) {
      this.levels.former = this.levels.sharp;
      this.levels.sharp = new Level(onto.density, ratio, turns);
    }
    return fresh;
  }

  private projection(): Projection {
    const { ratio, ...size } = viewport.peek();
    const [width, height] = [Math.round(size.width * ratio), Math.round(size.height * ratio)];
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    const { x, y } = toScreen({ x: 0, y: 0 });
    return { x: Math.round(x * ratio), y: Math.round(y * ratio), density: pose.peek().scale * ratio, width, height };
  }

  /** Where the world is drawn, in CSS pixels, for whatever has only the page to go by. */
  private publish({ x, y }: Projection, sharp: boolean): void {
    const { scale, turns } = pose.peek();
    const { ratio } = viewport.peek();
    const { orientation } = grid.peek();
    this.canvas.dataset.view = JSON.stringify({ x: x / ratio, y: y / ratio, scale, turns, orientation, sharp });
  }

  private paintLive({ x, y, density }: Projection): void {
    const { scale, turns } = pose.peek();
    this.ctx.save();
    this.ctx.translate(x, y);
    this.ctx.rotate((turns * Math.PI) / 2);
    this.ctx.scale(density, density);
    bands.live.peek()(this.ctx, { box: visibleBox(), orientation: grid.peek().orientation, scale, density, turns });
    this.ctx.restore();
  }
}
