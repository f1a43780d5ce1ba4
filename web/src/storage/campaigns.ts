/** The ways into a campaign. Each rejects with a message for the user, and then leaves the open one as it was. */

import { asset, assetsIn } from "../bridge/assets";
import { Refusal } from "../bridge/python";
import { type Campaign, database, readCampaign, type SavedRecord } from "./database";
import { call } from "./engine";
import { Ledger } from "./ledger";
import { keepPoint } from "./points";
import { inTurn, seat, seated, stranded } from "./seat";
import { unopened } from "./status";

export interface Demo {
  key: string;
  name: string;
  system: string;
  blurb: string;
}

const UPGRADE_BATCH = 2000;

export async function demos(): Promise<Demo[]> {
  return assetsIn("demos/").length ? (await asset("demos/index.json")).json() : [];
}

/** Most recently opened first, with those that storage would not take, and the deleted ones. */
export async function listCampaigns(): Promise<Campaign[]> {
  const stored = await database()
    .then((db) => db.getAll("campaigns"))
    .catch(() => []);
  const held = [...stranded.values(), seated.peek()].flatMap((ledger) => (ledger ? [ledger.campaign.peek()] : []));
  const byId = new Map([...stored, ...held].map((campaign) => [campaign.id, campaign]));
  return [...byId.values()].sort((a, b) => b.opened - a.opened);
}

export function newCampaign(name: string, system: string): Promise<void> {
  return inTurn(async () => seatNew((await call("table.blank", { name: name.trim(), system })) as SavedRecord[]));
}

/** A demo that was played in is a campaign like any other, so this opens a fresh one. */
export async function openDemo(key: string): Promise<void> {
  const untouched = (await listCampaigns()).find((campaign) => campaign.demo === key && !campaign.deleted);
  if (untouched) return openStored(untouched);
  const records = await (await asset(`demos/${key}.json`)).json();
  return inTurn(() => seatNew(records, { demo: key }));
}

export async function seatNew(records: SavedRecord[], known: Partial<Campaign> = {}): Promise<void> {
  const now = Date.now();
  const id = known.id ?? crypto.getRandomValues(new BigUint64Array(1)).join();
  const version = await call("files.version", {});
  const campaign = { name: "", system: "", version, revision: 0, opened: now, changed: now, ...known, id };
  await seat(id, async () => Ledger.holding(campaign, records));
}

/** If Python refuses it, `unopened` says why and offers its data. */
export function openStored(campaign: Campaign, steal = false): Promise<void> {
  return inTurn(async () => {
    const read = async () => stranded.get(campaign.id) ?? upToDate(await Ledger.load(campaign.id));
    await seat(campaign.id, read, steal).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      unopened.value = { campaign, reason: error.message };
    });
  });
}

/** The stored records are replaced only once the upgraded ones have opened, and a restore point has the old. */
async function upToDate(ledger: Ledger): Promise<Ledger> {
  const version = await call("files.version", {});
  const campaign = ledger.campaign.peek();
  if (!(campaign.version < version)) return ledger;
  const [, old] = await readCampaign(campaign.id);
  const records = await upgraded(campaign.version, old);
  await keepPoint(campaign, old, "Before an upgrade");
  return Ledger.holding({ ...campaign, version }, records);
}

export async function upgraded(version: number, old: SavedRecord[]): Promise<SavedRecord[]> {
  const batches = [];
  for (let at = 0; at < old.length; at += UPGRADE_BATCH) {
    batches.push(await call("files.upgrade", { version, records: old.slice(at, at + UPGRADE_BATCH) }));
  }
  return batches.flat() as SavedRecord[];
}
