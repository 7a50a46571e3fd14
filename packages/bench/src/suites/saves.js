// Ten modules each save their part of one player. Every contender syncs its files and their folder.
import { deepStrictEqual } from "node:assert";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { open } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openSave } from "loadout/saves";
import writeFileAtomic from "write-file-atomic";
import { race, report, target } from "../measure.js";

const SAVES = 20;
const TAGS = Array.from({ length: 10 }, (_, i) => `MOD${i}`);
const folder = mkdtempSync(join(tmpdir(), "loadout-bench-"));

async function syncFolder() {
  if (process.platform === "win32") return;
  const handle = await open(folder, "r");
  await handle.sync();
  await handle.close();
}

async function writeDurably(name, data) {
  await writeFileAtomic(join(folder, name), Buffer.from(data.buffer, data.byteOffset, data.byteLength));
  await syncFolder();
}

async function compare(length) {
  const path = join(folder, "player.dat");
  const save = await openSave(path);
  const all = Int32Array.from({ length: length * TAGS.length }, (_, i) => i);
  const parts = TAGS.map((tag, i) => [tag, all.subarray(i * length, (i + 1) * length)]);
  const repeated = (saveOnce) => async () => {
    for (let i = 0; i < SAVES; i++) {
      for (const [, cells] of parts) cells[0]++;
      await saveOnce();
    }
  };
  const FLOOR = "floor: one durable write, no lock or merge";
  const [IN_TURN, AT_ONCE] = ["ten durable writes, one after another", "ten durable writes, all at once"];
  const times = await race(
    {
      Loadout: repeated(() => {
        for (const [tag, cells] of parts) save.push(tag, cells);
        return save.flush();
      }),
      [IN_TURN]: repeated(async () => {
        for (const [tag, cells] of parts) await writeDurably(tag, cells);
      }),
      [AT_ONCE]: repeated(() => Promise.all(parts.map(([tag, cells]) => writeDurably(tag, cells)))),
      [FLOOR]: repeated(() => writeDurably("all", all)),
    },
    {
      check(_, name) {
        for (const [tag, cells] of parts) {
          const file = name === "Loadout" ? path : join(folder, name === FLOOR ? "all" : tag);
          deepStrictEqual(readFileSync(file).includes(Buffer.from(cells.slice().buffer)), true, name);
        }
      },
    },
  );
  await save.close();
  const each = Object.fromEntries(Object.entries(times).map(([name, ms]) => [name, ms / SAVES]));
  report(`Ten modules save ${length * 4} bytes each, in ${tmpdir()} (peers use write-file-atomic)`, each);
  for (const peer of [IN_TURN, AT_ONCE])
    target(`against ${peer}`, times[peer] / times.Loadout, { atLeast: 4 });
}

try {
  for (const length of [64, 16384]) await compare(length);
} finally {
  rmSync(folder, { recursive: true });
}
