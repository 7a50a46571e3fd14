import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Manager, Priority } from "loadout";
import { pack } from "loadout/pack";
import { footstepWav } from "./wav.js";

const folder = await mkdtemp(join(tmpdir(), "quick-start-"));
const base = join(folder, "base.tgz");
const mod = join(folder, "quiet-steps.zip");

// The game names its resources in a manifest. A mod need only have a file at the same path.
const manifest = `
footstep: snd/footstep.wav sound
jump:     snd/jump.wav     sound
land:     snd/land.wav     sound
`;
const sounds = ["footstep", "jump", "land"].map((name) => ({
  path: `snd/${name}.wav`,
  data: footstepWav(0.9),
}));
await pack([{ path: "manifest", data: manifest }, ...sounds], base);
await pack([{ path: "snd/footstep.wav", data: footstepWav(0.1) }], mod);
console.log("Packed base.tgz and quiet-steps.zip.");

// This budget has room for two of the three sounds.
const manager = new Manager({ budget: 100_000 });
manager.on("evict", ({ type, name }) => console.log(`  evicted ${type} ${name}`));
await manager.register(base);
await manager.register(mod, { priority: Priority.User });

async function show(name) {
  const sound = await manager.get("sound", name);
  const { used, budget } = manager.stats();
  console.log(`sound ${name}: ${sound.duration} s, from ${sound.bundle} (${used} of ${budget} bytes in use)`);
}

console.log(`\nThe footstep is in: ${manager.which("sound", "footstep").join(", ")}. The first wins.`);
await show("footstep");

console.log("\nWithout the mod:");
await manager.unregister("quiet-steps");
await show("footstep");

console.log("\nTwo more sounds do not fit, so the least recently used one goes:");
await show("jump");
await show("land");

await manager.close();
await rm(folder, { recursive: true });
