import { readdirSync, readFileSync } from "node:fs";
import type { Plugin } from "vite";
import { fingerprint, withPolicy } from "./policy.ts";

const WORKER = "\0python-worker";

/** Writes the whole product as hextable.html, with every other file as a `data:` URL. Runs after the site's build. */
export function singleFile(): Plugin[] {
  return [
    {
      name: "single-file:embed",
      enforce: "pre",
      config: () => ({
        publicDir: false,
        build: {
          emptyOutDir: false,
          assetsInlineLimit: () => true,
          cssCodeSplit: false,
          rolldownOptions: { output: { codeSplitting: false } },
        },
      }),
      // From disk, browsers start a module worker only from a `data:` URL.
      resolveId: (id) => (id === "./worker?worker&url" ? WORKER : null),
      load(id) {
        if (id !== WORKER) return null;
        const script = readdirSync("../dist/assets").find((name) => name.startsWith("worker-"));
        return `export default "data:text/javascript;base64,${readFileSync(`../dist/assets/${script}`, "base64")}"`;
      },
    },
    {
      name: "single-file:inline",
      generateBundle: {
        order: "post",
        handler(_, bundle) {
          const parts = { html: "", css: "", js: "", svg: "" };
          for (const [name, file] of Object.entries(bundle)) {
            const kind = name.split(".").at(-1) as keyof typeof parts;
            if (!(kind in parts)) this.error(`${name} is not embedded in the single file`);
            parts[kind] += file.type === "chunk" ? file.code : Buffer.from(file.source).toString();
            delete bundle[name];
          }
          this.emitFile({ type: "asset", fileName: "hextable.html", source: onePage(parts) });
        },
      },
    },
  ];
}

function onePage({ html, css, js, svg }: Record<"html" | "css" | "js" | "svg", string>): string {
  const script = js.replace(/<(\/script|!--)/gi, "\\x3C$1");
  const bare = html.replace(/<script type="module".*?<\/script>|<link rel="stylesheet".*?>/g, "");
  return withPolicy(bare, { own: "data:", scripts: `'${fingerprint(script)}'`, workers: "data:" })
    .replace(/(?<=<link rel="icon" href=")[^"]+/, () => `data:image/svg+xml,${encodeURIComponent(svg)}`)
    .replace("</head>", () => `<style>${css}</style></head>`)
    .replace("</body>", () => `<script type="module">${script}</script></body>`);
}
