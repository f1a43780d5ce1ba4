import { readdirSync, statSync } from "node:fs";
import { defineConfig } from "vite";
import { gameIcons } from "./src/icons/vite-plugin.ts";

const runtimeFiles = [
  "node_modules/pyodide/pyodide.asm.wasm",
  ...readdirSync("generated", { recursive: true }).map((name) => `generated/${name}`),
];

// The hash names the folder, so that a wheel keeps the file name that its format demands.
const assetFileNames = "assets/[hash]/[name][extname]";

export default defineConfig({
  base: "./",
  publicDir: "../static/site",
  define: { RUNTIME_BYTES: runtimeFiles.reduce((bytes, file) => bytes + statSync(file).size, 0) },
  plugins: [gameIcons()],
  worker: { format: "es", rolldownOptions: { output: { assetFileNames, codeSplitting: false } } },
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    rolldownOptions: { output: { assetFileNames } },
  },
});
