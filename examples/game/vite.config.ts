import { loadout } from "loadout/vite";
import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  plugins: [
    loadout({
      bundles: {
        base: "assets/base",
        winter: "assets/winter",
        toadstool: "assets/toadstool",
        chiptune: "assets/chiptune",
        swift: "assets/swift",
      },
    }),
  ],
});
