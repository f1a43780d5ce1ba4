/** Restore points: whole copies of a campaign's records, kept in the browser. */

import { allOf, type Campaign, database, type RestorePoint, type SavedRecord, write } from "./database";
import { picturesNamedIn } from "./pictures";
import { shelfRevision } from "./status";

/** Of the automatic ones, and again of the others. */
const POINTS_KEPT = 10;

/** Newest first. */
export async function restorePoints(campaign: string): Promise<RestorePoint[]> {
  return (await (await database()).getAll("points", allOf(campaign))).reverse();
}

export async function keepPoint(of: Campaign, saved: SavedRecord[], reason: string, automatic = false): Promise<void> {
  const json = JSON.stringify(saved);
  const records = await new Response(new Blob([json]).stream().pipeThrough(new CompressionStream("gzip"))).blob();
  const { id: campaign, version, revision } = of;
  const pictures = picturesNamedIn(json);
  await write(["points"], async ({ store }) => {
    const earlier = await store.getAll(allOf(campaign));
    const time = Math.max(Date.now(), (earlier.at(-1)?.time ?? 0) + 1);
    const spare = earlier.filter((point) => point.automatic === automatic).slice(0, 1 - POINTS_KEPT);
    await Promise.all([
      store.add({ campaign, time, reason, automatic, version, revision, pictures, records }),
      ...spare.map((point) => store.delete([campaign, point.time])),
    ]);
  });
  shelfRevision.value++;
}

export function recordsOf(point: RestorePoint): Promise<SavedRecord[]> {
  return new Response(point.records.stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
