import type { ReadonlySignal } from "@preact/signals";
import { COLOURS, canvasLosses, watchForLoss } from "../canvas";
import { rectOf } from "../geometry";
import { facing, grid, pose, toScreen, viewport, visibleBox } from "./camera";
import { bands, type Painter, sameItems } from "./layers";
import { Level, type Projection } from "./tiles";

/** Painting new tiles may take this much of a frame: little while the view moves, more when it rests. */
const BUDGET_MS = { moving: 3, resting: 24, slice: 3 };
/** A zoom stretches the old tiles, and paints sharp ones once it has paused this long. */
const SETTLE_MS = 120;
/** Tiles out of view are painted one by one after a lull, so that they never hold up a quick run of taps. */
const SPARE_MS = { lull: 400, pause: 10 };
/** The whole scene, small: what shows where no sharp tile is ready. */
const OVERVIEW = { pixels: 1100, density: 18 };
/** The grid before any scene. Tiles painted for it would only hold up the first scene. */
const NO_SCENE = grid.peek();

/** `fresh`: no tile of `sharp` has been begun. */
type Levels = { sharp: Level; former: Level | null; overview: Level; fresh: boolean };

/** What all the tiles depend on. */
const basisNow = () => [grid.peek(), pose.peek().turns, facing.peek(), canvasLosses.peek()];

export interface Host {
  /** `complete`: nothing in view is still owed. */
  onPainted(complete: boolean): void;
  /** Something else wants the processor, so work that can wait should. */
  isBusy(): boolean;
  /** The map shows what is only supposed, which can wait for its tiles and need hold up nothing else. */
  isPreviewing(): boolean;
  /** While this holds, the terrain stays as it was sketched. */
  sketchOnly: ReadonlySignal<boolean>;
}

/** Keeps a canvas painted. It asks for a frame only when something in view has changed or is still owed. */
export class Renderer {
  private readonly ctx: CanvasRenderingContext2D;
  private readonly stopsOfWatching: (() => void)[];
  private levels: Levels | null = null;
  private shown = { pose: pose.peek(), zoomedAt: 0, movedAt: 0 };
  private basis: unknown[] = [];
  /** The painter of the still band that the canvas last showed. */
  private stillShown: Painter | null = null;
  private frame = 0;
  /** A timer that sets itself again is made to wait 4 ms, and a message is not. */
  private readonly slices = new MessageChannel();
  private sliceDue = false;
  private spareTime = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly host: Host,
  ) {
    this.ctx = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
    this.clear(canvas);
    const sources = [grid, pose, viewport, facing, canvasLosses, host.sketchOnly, bands.ground, bands.live];
    this.stopsOfWatching = [
      ...sources.map((source) => source.subscribe(() => this.schedule())),
      bands.still.subscribe(() => {
        this.workAhead();
        if (!host.isPreviewing()) this.schedule();
      }),
    ];
    this.slices.port1.onmessage = () => this.paintSlice();
    watchForLoss(canvas);
  }

  stop(): void {
    for (const stop of this.stopsOfWatching) stop();
    cancelAnimationFrame(this.frame);
    this.slices.port1.close();
    clearTimeout(this.spareTime);
  }

  private schedule(): void {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      const owed = viewport.peek().width > 0 && grid.peek() !== NO_SCENE && !this.paint();
      if (owed && !this.host.sketchOnly.peek()) this.schedule();
    });
  }

  /** New fog takes about a frame to paint. That begins before the frame is due, in slices that let a tap through. */
  private workAhead(): void {
    if (!this.sliceDue) this.slices.port2.postMessage(null);
    this.sliceDue = true;
  }

  private paintSlice(): void {
    this.sliceDue = false;
    if (this.stillShown === bands.still.peek()) return;
    const worthIt = !document.hidden && this.shown.pose === pose.peek() && sameItems(basisNow(), this.basis);
    if (worthIt && !this.levels?.sharp.refresh(this.projection(), performance.now() + BUDGET_MS.slice))
      this.workAhead();
    else this.schedule();
  }

  /** Paints one frame, and says whether it is sharp throughout. */
  private paint(): boolean {
    const now = performance.now();
    const onto = this.projection();
    const levels = this.follow(now, onto);
    const complete = this.host.sketchOnly.peek() ? this.paintSketch(levels, onto) : this.paintTiles(levels, onto, now);
    this.stillShown = bands.still.peek();
    this.paintBand(bands.live.peek(), onto);
    this.publish(onto, complete);
    this.host.onPainted(complete);
    return complete;
  }

  /** Straight onto the canvas, which for a frame or two is quicker than making tiles. */
  private paintSketch({ overview }: Levels, onto: Projection): false {
    this.clear(onto);
    overview.drawGround(this.ctx, onto);
    this.paintBand(bands.still.peek(), onto);
    return false;
  }

  private paintTiles(levels: Levels, onto: Projection, now: number): boolean {
    const { sharp, former, overview, fresh } = levels;
    const resting = now - this.shown.movedAt > SETTLE_MS;
    const deadline = now + (resting ? BUDGET_MS.resting : BUDGET_MS.moving);
    if (fresh) sharp.sketch(onto, overview);
    levels.fresh = false;
    const exact = sharp.density === onto.density;
    // The first sharp tile has all its textures to make, which the sketch need not wait for.
    const complete = exact && !fresh && sharp.fill(onto, deadline);

    const { ctx } = this;
    this.clear(onto);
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
    if (complete) this.prepare(resting ? 0 : now + BUDGET_MS.moving, SPARE_MS.lull);
    return complete;
  }

  /** Spare time goes to what a pan or a zoom will uncover. It needs no frame. */
  private prepare(deadline: number, wait: number): void {
    const levels = this.levels as Levels;
    levels.former = null;
    clearTimeout(this.spareTime);
    const { sharp, overview } = levels;
    if (sharp.fill(this.projection(), deadline, 1) && overview.fill(overview.whole(), deadline)) return;
    this.spareTime = window.setTimeout(() => {
      if (this.frame) return;
      if (this.host.isBusy()) this.prepare(0, SPARE_MS.lull);
      else this.prepare(performance.now() + BUDGET_MS.moving, SPARE_MS.pause);
    }, wait);
  }

  /** Starts new levels where the grid or the magnification has changed. */
  private follow(now: number, onto: Projection): Levels {
    const { turns, scale } = pose.peek();
    const { ratio } = viewport.peek();
    const before = this.shown;
    const basis = basisNow();
    const fresh = !sameItems(basis, this.basis);
    this.basis = basis;
    this.shown = {
      pose: pose.peek(),
      zoomedAt: before.pose.scale === scale ? before.zoomedAt : now,
      movedAt: before.pose === pose.peek() ? before.movedAt : now,
    };
    if (fresh || !this.levels) {
      const [, , width, height] = rectOf(grid.peek().bounds);
      const overview = new Level(Math.min(OVERVIEW.density, OVERVIEW.pixels / Math.max(width, height)), 1, turns);
      this.levels = { sharp: new Level(onto.density, ratio, turns), former: null, overview, fresh };
    } else if (this.levels.sharp.density !== onto.density && now - this.shown.zoomedAt > SETTLE_MS) {
      this.levels.former = this.levels.sharp;
      this.levels.sharp = new Level(onto.density, ratio, turns);
    }
    return this.levels;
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

  private clear({ width, height }: { width: number; height: number }): void {
    this.ctx.fillStyle = COLOURS.table;
    this.ctx.fillRect(0, 0, width, height);
  }

  private paintBand(painter: Painter, { x, y, density }: Projection): void {
    const { scale, turns } = pose.peek();
    this.ctx.save();
    this.ctx.translate(x, y);
    this.ctx.rotate((turns * Math.PI) / 2);
    this.ctx.scale(density, density);
    painter(this.ctx, { box: visibleBox(), orientation: grid.peek().orientation, scale, density });
    this.ctx.restore();
  }
}
