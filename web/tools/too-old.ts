import type { Plugin } from "vite";

// Apart from the modules, which an old browser may not even be able to read.
const NOTICE = `<p id="too-old" role="alert" hidden style="max-width: 30em; margin: 3em auto; padding: 0 1em; font-size: 1.2em">
      This browser is too old for Hextable, which needs Safari 17.4, Chrome or Edge 119, or Firefox 125. On an iPhone or
      an iPad, every browser needs iOS 17.4: look under Settings, General, Software Update.
    </p>
    <script>
      if (!(Promise.withResolvers && HTMLElement.prototype.showPopover)) {
        document.getElementById("app").remove();
        document.getElementById("too-old").hidden = false;
      }
    </script>
    <noscript>Hextable needs JavaScript.</noscript>`;

/** Ends each page with what a browser shows if it cannot run Hextable. */
export const tooOld = (): Plugin => ({
  name: "too-old",
  transformIndexHtml: { order: "pre", handler: (html) => html.replace("</body>", `  ${NOTICE}\n  </body>`) },
});
