import { makeFont, makeMod } from "@loadout/testing/media";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { expectDamageHandled, isDeliberate, load, loadCuts, measure } from "./load.ts";

test("a song keeps only its file, and renders on request within the limit", async () => {
  const mod = makeMod({ rows: 10 });
  const song = await load("xmsong", mod, { limit: 500_000 });
  expect(song.size).toBe(mod.length);
  expect(song.duration).toBeCloseTo(1.2, 2);
  const samples = await song.decode(44100);
  expect(samples.duration).toBeCloseTo(1.2, 2);
  expect(measure(samples.getChannelData(0), 44100).frequency).toBeCloseTo(259, -1);
  await expect(song.decode(96000)).rejects.toMatchObject({ code: "limit" });
});

test("a font's family follows its content", async () => {
  const [narrow, wide] = [await makeFont(1), await makeFont(2)];
  const families = await Promise.all([narrow, narrow, wide].map(async (f) => (await load("font", f)).family));
  expect(families[0]).toBe(families[1]);
  expect(families[0]).not.toBe(families[2]);
});

test("a cut song plays with a warning, and a whole one without", async () => {
  const warn = vi.fn();
  await load("xmsong", makeMod(), { warn });
  expect(warn).not.toHaveBeenCalled();
  expect((await load("xmsong", makeMod().subarray(0, -9), { warn })).duration).toBeGreaterThan(0);
  expect(warn.mock.calls).toEqual([[expect.stringContaining("cut short")]]);
  await loadCuts("xmsong", makeMod());
});

test("a cut font is refused", async () => {
  const outcomes = await loadCuts("font", (await makeFont()).subarray(0, -3), 400);
  expect(outcomes.filter((it) => !(it instanceof Error))).toEqual([]);
});

test.each([
  ["xmsong", makeMod],
  ["font", makeFont],
])("a damaged or foreign %s is refused", async (type, make) => {
  await expectDamageHandled(type, await make());
  await expect(load(type, "<!doctype html>".repeat(9))).rejects.toThrow("it is not");
});

test("any bytes behind a song's signature give a song or a deliberate error", async () => {
  const signatures = fc.constantFrom([0, "IMPM"], [0, "Extended Module: "], [44, "SCRM"]);
  const sparse = fc.array(fc.tuple(fc.nat(300), fc.nat(255)), { maxLength: 60 });
  await fc.assert(
    fc.asyncProperty(signatures, sparse, async ([offset, signature], pairs) => {
      const file = Buffer.alloc(3000);
      for (const [at, byte] of pairs) file[at] = byte;
      file.write(signature, offset);
      return load("xmsong", file).then((song) => song.duration > 0, isDeliberate);
    }),
    { seed: 4, numRuns: 1000 },
  );
});
