import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { embedWasm } from "./packages/build/src/embed-wasm.mjs";

const packages = fileURLToPath(new URL("packages", import.meta.url));

const TESTS = "{packages,examples}/*/test/**/*.test.ts";
/** These replace a module, so each needs a process of its own. All other files share one for each core. */
const MOCKING = [
  "packages/manager/test/missing-code.test.ts",
  "packages/pack/test/windows.test.ts",
  "packages/structs/test/{struct,compiler}.test.ts",
];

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
    execArgv: ["--max-semi-space-size=64"],
    setupFiles: ["packages/testing/src/set-up.ts"],
    unstubEnvs: true,
    unstubGlobals: true,
    projects: [
      { extends: true, test: { name: "product", include: [TESTS], exclude: MOCKING, isolate: false } },
      { extends: true, test: { name: "product-mocking", include: MOCKING } },
      // Apart, because packing builds dist/ again, which the other tests read.
      { extends: true, test: { name: "install", include: ["packages/testing/install/*.test.ts"] } },
      { extends: true, test: { name: "platforms", include: ["packages/testing/platforms/*.test.ts"] } },
    ],
  },
});
