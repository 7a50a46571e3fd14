import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { embedWasm } from "./packages/build/src/embed-wasm.mjs";

const packages = fileURLToPath(new URL("packages", import.meta.url));

export default defineConfig({
  plugins: [embedWasm],
  resolve: {
    alias: [
      { find: /^@loadout\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^@loadout\/([\w-]+)\/([\w-]+)$/, replacement: `${packages}/$1/src/$2.ts` },
    ],
  },
  test: {
    testTimeout: 120_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
    projects: [
      { extends: true, test: { name: "product", include: ["{packages,examples}/*/test/**/*.test.ts"] } },
      // Apart, because packing builds dist/ again, which the other tests read.
      { extends: true, test: { name: "install", include: ["packages/testing/install/*.test.ts"] } },
      { extends: true, test: { name: "platforms", include: ["packages/testing/platforms/*.test.ts"] } },
    ],
  },
});
