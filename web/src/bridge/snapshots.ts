/** Python's memory with the rules already imported, kept by the browser so that the next start can skip all that. */

declare const RELEASE: string;

/** Memory fits one release in one version of one browser, since Python notes at its start what the browser can do. */
export interface SnapshotPlace {
  cache: string;
  key: string;
}

/** A snapshot is some 30 MB, and must never be what leaves no room for a campaign. */
const ROOM_BYTES = 500e6;

/** The service worker's own. It clears out what a new release does not list, and so an old snapshot too. */
export const offlineCache = (): string => `workbox-precache-v2-${new URL(".", location.href)}`;

/** The page says where it is, since a worker's own address is another. */
export const snapshotPlace = (): SnapshotPlace => ({
  cache: offlineCache(),
  key: new URL(`snapshot?${encodeURIComponent(RELEASE + navigator.userAgent)}`, location.href).href,
});

export const keptSnapshot = ({ cache, key }: SnapshotPlace): Promise<Response | undefined> =>
  caches.match(key, { cacheName: cache }).catch(() => undefined);

async function dropSnapshot({ cache, key }: SnapshotPlace): Promise<void> {
  await (await caches.open(cache)).delete(key, { ignoreSearch: true });
}

let trusted = true;

export const isSnapshotTrusted = (): boolean => trusted;

/** A Python died, and the snapshot may be why. This page starts no other from it. */
export function distrustSnapshot(place: SnapshotPlace): void {
  trusted = false;
  dropSnapshot(place).catch(() => {});
}

export async function hasRoomForSnapshot(): Promise<boolean> {
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {}; // Some WebKits do not say.
  return quota - usage > ROOM_BYTES;
}

/** In place of that of any other browser version. */
export async function keepSnapshot(place: SnapshotPlace, memory: Uint8Array<ArrayBuffer>): Promise<void> {
  await dropSnapshot(place);
  await (await caches.open(place.cache)).put(place.key, new Response(memory));
}
