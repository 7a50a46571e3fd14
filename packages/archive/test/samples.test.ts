import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Manager } from "@loadout/manager";
import { pack } from "@loadout/pack";
import { describeWithSamples, samples, tempFolder } from "@loadout/testing";
import { expect, test } from "vitest";
import { contentsOf } from "./archives.ts";

const expected = (format) =>
  existsSync(samples) ? Object.entries(JSON.parse(readFileSync(join(samples, format, "expected.json")))) : [];
const clean = (path) => path.replaceAll("\\", "/").replace(/^\.\//, "");

function refusalOf(name) {
  if (name.includes("sparse")) return /sparse tar entry.*without --sparse/;
  return {
    "testbundle.tar": /line 4: "footstep.wav" is not in the bundle/,
    "go/pax-pos-size-file.tar": /lacks tar's end marker.*unpack it with tar and pack it again/,
    "name-256-unterminated.pp": /does not end within 255 bytes/,
  }[name];
}

describeWithSamples("the format samples", () => {
  test.each(expected("tar"))("tar %s", async (name, { entries }) => {
    const path = join(samples, "tar", name);
    if (refusalOf(name)) return expect(contentsOf(path)).rejects.toThrow(refusalOf(name));
    const files = {};
    for (const entry of entries.filter(({ type }) => type !== "dir")) {
      const own = clean(entry.name ?? Buffer.from(entry.nameHex, "hex").toString());
      const folder = entry.type === "symlink" ? own.replace(/[^/]*$/, "") : "";
      files[own] = entry.type === "file" ? entry.contentSha256 : files[folder + entry.linkTarget];
    }
    expect(await contentsOf(path)).toStrictEqual(files);
  });

  test("the sample without an end marker reads once it has one", async () => {
    const name = "go/pax-pos-size-file.tar";
    const whole = Buffer.concat([readFileSync(join(samples, "tar", name)), Buffer.alloc(1024)]);
    expect(await contentsOf(whole)).toEqual({
      foo: new Map(expected("tar")).get(name).entries[0].contentSha256,
    });
  });

  test.each(expected("pixl-pack"))("pixl-pack %s", async (name, sample) => {
    const path = join(samples, "pixl-pack", name);
    if (refusalOf(name)) return expect(contentsOf(path)).rejects.toThrow(refusalOf(name));
    const { entries } = sample.entries ? sample : new Map(expected("pixl-pack")).get("bundle.pp");
    const firstWins = entries.toReversed().map((entry) => [clean(entry.descriptor), entry.contentSha256]);
    expect(await contentsOf(path)).toStrictEqual(Object.fromEntries(firstWins));
    if (!sample.entries) return;

    const bytes = readFileSync(path);
    const output = join(tempFolder(), name);
    const inputs = entries.map(({ descriptor, contentOffset, contentLength }) => ({
      path: descriptor,
      data: bytes.subarray(contentOffset, contentOffset + contentLength),
    }));
    await pack(inputs, output);
    expect(readFileSync(output)).toEqual(bytes);
  });

  test.each(["tar/made/bundle.tar.bz2", "pixl-pack/bundle.pp.xz"])(
    "the resources of %s load",
    async (name) => {
      const manager = new Manager();
      await manager.register(join(samples, name));
      expect((await manager.get("sound", "footstep")).duration).toBeGreaterThan(0);
      expect((await manager.get("sheet", "tiles")).path).toBe("spritesheets/tiles.png");
      await manager.close();
    },
  );
});
