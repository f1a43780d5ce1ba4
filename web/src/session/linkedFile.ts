/** A file that is chosen once and then kept saved, in browsers that allow it. */

import { computed, effect, signal } from "@preact/signals";
import { pack } from "../storage/archive";
import type { Campaign } from "../storage/database";
import { fileName, unlessCancelled } from "../storage/disk";
import { withFileLock } from "../storage/locks";
import { hashOf } from "../storage/pictures";
import { type CampaignSaver, Overtaken } from "../storage/saver";
import { current, openCampaign, ownSaver, saveState, strandIfUnsaved } from "./current";
import { EXTENSION, noteFiled } from "./files";
import { mendedCopy } from "./mending";

declare global {
  interface Window {
    showSaveFilePicker?(options: object): Promise<FileSystemFileHandle>;
  }
  interface FileSystemFileHandle {
    requestPermission(options: { mode: "readwrite" }): Promise<PermissionState>;
  }
}

type Trouble = "permission" | "changed" | "failed" | null;
type Link = NonNullable<Campaign["link"]>;

/** A zip ends with the size, time and checksum of each file in it. */
const TELLING_BYTES = 65_536;
const SHORTEST_WAIT_MS = 5000;
/** A write can seem to take hours, if the computer sleeps in the middle of it. */
const LONGEST_WAIT_MS = 50_000;
/** A large campaign is written less often, so that writing takes at most this share of the time. */
const BUSY_SHARE = 1 / 50;

/** Framed by another site, as on itch.io, the page may not show the picker. */
export const canLink = window.showSaveFilePicker !== undefined && window === top;
/** Why the linked file is not being written. "changed": by something other than this browser. */
export const linkTrouble = signal<Trouble>(null);

/** A file that is known to be on the disk has all of the open campaign. */
export const fileUpToDate = computed(() => {
  const { confirmed, link, unfiledSince } = openCampaign.value ?? {};
  return Boolean(confirmed || link) && !unfiledSince && !linkTrouble.value;
});

let wait = SHORTEST_WAIT_MS;

export async function linkFile(): Promise<void> {
  const saver = ownSaver();
  if (!saver) return;
  // The browser empties the chosen file at once, and that may be the only one with what is missing.
  if (saver.campaign.peek().cleared) throw new Error("Part of the campaign is missing. Mend it from a file first.");
  const types = [{ description: "Hextable campaign", accept: { "application/x-hextable": [EXTENSION] } }];
  const suggestedName = fileName(saver.campaign.peek().name, EXTENSION);
  const handle = await window.showSaveFilePicker?.({ suggestedName, types }).catch(unlessCancelled);
  if (!handle) return;
  const link = { handle, modified: (await handle.getFile()).lastModified };
  saver.describe({ link, demo: undefined, unfiledSince: Date.now() });
  await writeLinked(saver);
}

export function unlinkFile(): void {
  ownSaver()?.describe({ link: undefined });
  void ownSaver()?.save();
  linkTrouble.value = null;
}

/** Call it from a tap: on each visit the browser may want the user's leave again. */
export async function saveLinkedNow(): Promise<void> {
  const saver = current.peek();
  await saver?.campaign.peek().link?.handle.requestPermission({ mode: "readwrite" });
  if (saver) await writeLinked(saver);
}

export function watchLink(): void {
  const behind = computed(() => {
    const campaign = current.value?.campaign.value;
    return campaign?.link && campaign.unfiledSince && saveState.value !== "elsewhere" ? campaign.unfiledSince : null;
  });
  const writer = computed(() => (saveState.value === "elsewhere" ? null : current.value));
  const cleared = computed(() => writer.value?.campaign.value.cleared);
  writer.subscribe(() => {
    linkTrouble.value = null;
    void lookAtFile();
  });
  document.addEventListener("visibilitychange", () => document.hidden || lookAtFile());
  effect(() => {
    const saver = writer.value;
    if (saver && cleared.value) void writeLinked(saver).then(() => mendedCopy(saver));
  });
  effect(() => {
    const saver = current.value;
    if (!saver || !behind.value || linkTrouble.value) return;
    const timer = setTimeout(writeLinked, wait, saver);
    const leaving = () => document.hidden && writeLinked(saver);
    document.addEventListener("visibilitychange", leaving);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", leaving);
      if (current.peek()?.id !== saver.id) void writeLinked(saver);
    };
  });
}

/** A file that was moved, deleted or changed is not up to date, even if the campaign has not changed. */
async function lookAtFile(): Promise<void> {
  const saver = ownSaver();
  if (!saver?.campaign.peek().link) return;
  const look = async (link: Link) => ((await isOurs(await link.handle.getFile(), link)) ? null : "changed");
  const trouble = await withLink(saver, look);
  // The browser's leave is asked for only once there is something to write.
  if (trouble && trouble !== "permission" && saver === current.peek()) linkTrouble.value = trouble;
}

/** Never rejects: see `linkTrouble`. */
async function writeLinked(saver: CampaignSaver): Promise<void> {
  // The file of a campaign that has just been left is still written, and storage may refuse the note of that.
  const trouble = await withLink(saver, (link) => write(saver, link).finally(() => strandIfUnsaved(saver)));
  if (saver === current.peek()) linkTrouble.value = trouble;
}

async function withLink(saver: CampaignSaver, work: (link: Link) => Promise<Trouble>): Promise<Trouble> {
  if (!saver.campaign.peek().link) return null;
  return withFileLock(saver.id, async () => {
    const { link } = saver.campaign.peek();
    // Another tab may have taken over, or a later state been opened, while this waited.
    const superseded = current.peek()?.id === saver.id && saver !== ownSaver();
    return link && !superseded ? work(link) : null;
  }).catch((error) => (error.name === "NotAllowedError" ? "permission" : "failed"));
}

const fingerprint = (zip: Blob): Promise<string> => hashOf(zip.slice(-TELLING_BYTES));

async function isOurs(file: File, { modified, expected }: Link): Promise<boolean> {
  return file.lastModified === modified || (await fingerprint(file)) === expected;
}

/** The browser swaps the new file in only once it is whole. */
async function write(saver: CampaignSaver, link: Link): Promise<Trouble> {
  const { handle } = link;
  const old = await handle.getFile();
  if (!(await isOurs(old, link))) return "changed";
  const [time, { cleared }] = [Date.now(), saver.campaign.peek()];
  const copy = await mendedCopy(saver, old);
  const packed = await pack(copy);
  // Stored first, so that a tab which is killed just after writing is known to have been the writer.
  const next = { handle, modified: old.lastModified, expected: await fingerprint(packed) };
  if (saver.campaign.peek().link !== link) return null;
  saver.describe({ link: next });
  await saver.save();
  if (saver.failure.peek() instanceof Overtaken) return null;
  await packed.stream().pipeTo(await handle.createWritable());
  // Mending takes far longer than writing will.
  if (!cleared) wait = Math.min(Math.max(SHORTEST_WAIT_MS, (Date.now() - time) / BUSY_SHARE), LONGEST_WAIT_MS);
  const written = { handle, modified: (await handle.getFile()).lastModified };
  const linked = saver.campaign.peek().link === next;
  await noteFiled(saver, time, copy.changes, { confirmed: true, ...(linked && { link: written }) });
  return null;
}
