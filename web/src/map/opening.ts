import { batch, computed, effect, untracked } from "@preact/signals";
import { boxAround, rectOf } from "./geometry";
import { scene } from "./scene";
import { grid, look, type Pose, pose, poseShowing, viewport } from "./stage/camera";
import { acting, pieces, piecesOf } from "./tokens/standing";

/** CSS pixels to a hex below which tokens are hard to read and to touch. */
const COMFORTABLE = 52;
/** A scene this near to the window's shape is cropped a little to fill it. */
const MOST_CROP = 1.25;

const shape = computed(() => scene.value && `${scene.value.id} ${scene.value.flat} ${scene.value.bounds}`);

/** The whole scene if its tokens can be read that way, and otherwise the part where the action is. */
export function openingPose(turns = pose.peek().turns): Pose {
  const { bounds } = grid.peek();
  const whole = poseShowing(bounds, turns);
  const [, , width, height] = rectOf(bounds);
  const window = viewport.peek();
  const [across, down] = turns % 2 ? [window.height, window.width] : [window.width, window.height];
  const filling = Math.max(across / width, down / height);
  const party = [...pieces.peek().values()].filter(({ token }) => token.character.side === "party");
  const watched = party.length ? party : piecesOf(acting.peek());
  const scale = Math.max(filling < whole.scale * MOST_CROP ? filling : whole.scale, watched.length ? COMFORTABLE : 0);
  if (!watched.length) return { ...whole, scale };
  const { x, y } = poseShowing(boxAround(watched.map(({ middle }) => middle)));
  const toward = (wanted: number, middle: number, slack: number) =>
    middle + Math.sign(wanted - middle) * Math.min(Math.abs(wanted - middle), Math.max(0, slack));
  return {
    x: toward(x, whole.x, (width - across / scale) / 2),
    y: toward(y, whole.y, (height - down / scale) / 2),
    scale,
    turns,
  };
}

/** Keeps the grid in step with the scene, and brings each scene back as it was left. Returns the way to stop. */
export function followScenes(): () => void {
  const left = new Map<string, Pose>();
  let shown: string | null = null;
  return effect(() => {
    const now = shape.value;
    untracked(() =>
      batch(() => {
        if (shown) left.set(shown, pose.value);
        shown = now;
        if (!scene.value || !now) return;
        const [west, top, right, bottom] = scene.value.bounds;
        grid.value = { orientation: scene.value.flat ? "flat" : "pointy", bounds: { left: west, top, right, bottom } };
        look({ ...(left.get(now) ?? openingPose()), turns: pose.value.turns });
      }),
    );
  });
}
