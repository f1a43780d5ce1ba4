import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  publicDir: "../static/site",
  worker: { format: "es" },
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    // The hash names the folder, so that a wheel keeps the file name that its format demands.
    rolldownOptions: { output: { assetFileNames: "assets/[hash]/[name][extname]" } },
  },
});
