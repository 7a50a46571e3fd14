import { Manager } from "@loadout/manager";
import { expect, test } from "vitest";
import { noise, packed } from "./archives.ts";

test("small files of a Blob share reads, and each gets its own right bytes", async () => {
  const content = noise(1_500_000);
  const files = Array.from({ length: 300 }, (_, i) => [`f${i}`, content.subarray(i * 5000, (i + 1) * 5000)]);
  let reads = 0;
  class CountedBlob extends Blob {
    slice(...range) {
      reads++;
      return super.slice(...range);
    }
  }
  const manager = new Manager();
  await manager.register(new CountedBlob([await packed(Object.fromEntries(files), "tar")]));
  reads = 0;
  const resources = await Promise.all(files.map(([name]) => manager.get("bytes", name)));
  expect(
    resources.every(
      ({ data }, i) => data.buffer.byteLength === 5000 && Buffer.compare(data, files[i][1]) === 0,
    ),
  ).toBe(true);
  expect(reads).toBeLessThan(files.length / 3);
  await manager.close();
});
