import { loadout } from "loadout/vite";

export default {
  plugins: [loadout({ bundles: { base: "assets/base", night: "assets/night" }, types: false })],
};
