/** The files in static/, by their path there. In the single file each address is a `data:` URL. */
const urls = import.meta.glob<string>(["./**", "!./site/**"], {
  base: "../../../static",
  query: "?url",
  import: "default",
  eager: true,
});

/** The paths that begin with `folder`, such as "demos/". */
export function assetsIn(folder: string): string[] {
  return Object.keys(urls)
    .map((key) => key.slice("./".length))
    .filter((path) => path.startsWith(folder));
}

export function assetUrl(path: string): string {
  const url = urls[`./${path}`];
  if (!url) throw new Error(`Hextable has no file named ${path}.`);
  return url;
}

export function asset(path: string): Promise<Response> {
  return download(assetUrl(path));
}

const isFirstVisit = import.meta.env.MODE !== "file" && navigator.serviceWorker?.controller === null;
let downloads: Response[] | undefined = isFirstVisit && location.hash !== "#screen" ? [] : undefined;

/** What a first visit has fetched so far, for the offline cache. It can be taken once. */
export function takeDownloads(): Response[] {
  const taken = downloads ?? [];
  downloads = undefined;
  return taken;
}

/** Fetch one of the site's own files, or fail with its name. */
export async function download(url: string): Promise<Response> {
  const response = await fetch(url).catch(() => undefined);
  if (response?.ok) {
    downloads?.push(response.clone());
    return response;
  }
  const cause = response ? `the server answered ${response.status}` : "there is no connection";
  throw new Error(`${url.split("/").at(-1)} could not be fetched: ${cause}.`);
}
