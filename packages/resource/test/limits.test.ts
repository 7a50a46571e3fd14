import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { describeWithProgram, tempFolder, tempProject } from "@loadout/testing";
import { makeMod, makePng, makeWav } from "@loadout/testing/media";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { whenAdmitted } from "../src/decoding/admission.ts";
import { rawPng } from "./exported.ts";
import { convertAll } from "./load.ts";

/** Runs a script against the built package, under a shell's `ulimit`, and gives the JSON that it prints. */
function runCapped(limits, script, ...args) {
  const project = tempProject({ "main.js": script });
  const command = ["-c", `ulimit ${limits} && exec "$@"`, "sh", process.execPath, "main.js", ...args];
  return JSON.parse(execFileSync("sh", command, { cwd: project, encoding: "utf8" }));
}

/** Puts each file in a mod, over a small one, and expects it to be refused with little memory and time. */
function expectRefused(type, small, large) {
  const base = tempFolder(Object.fromEntries(Object.keys(large).map((path) => [path, small])));
  const mod = join(tempFolder({ "mod.zip": zipSync(large, { level: 1 }) }), "mod.zip");
  const script = `import { Manager } from "loadout";
    const [base, mod, type, ...paths] = process.argv.slice(2);
    const manager = new Manager();
    await manager.register(base, { name: "base" });
    await manager.registerMods([mod]);
    const outcomes = [];
    let warning;
    manager.on("warning", (error) => (warning = error.message));
    for (const path of paths) {
      warning = undefined;
      const before = process.cpuUsage();
      const { bundle } = await manager.get(type, path.split(".")[0]);
      const { user, system } = process.cpuUsage(before);
      outcomes.push({ path, bundle, warning, isQuick: user + system < 1e6 });
    }
    console.log(JSON.stringify(outcomes));`;
  // 256 MiB of data in all, so no refused file can have been decoded.
  const outcomes = runCapped("-d 262144", script, base, mod, type, ...Object.keys(large));
  const warning = expect.stringContaining("modLimits.resourceBytes");
  expect(outcomes).toEqual(
    Object.keys(large).map((path) => ({ path, bundle: "base", warning, isQuick: true })),
  );
}

test("a mod's tiny PNG of 12,000 x 12,000 is refused before it is decoded", () => {
  const format = { width: 12000, height: 12000, depth: 1, colorType: 0 };
  expectRefused("image", makePng(), { "hero.png": rawPng(format, deflateSync(Buffer.alloc(1501 * 12000))) });
});

test("a mod's WAV of long silence is refused before it is decoded", () => {
  const wav = Buffer.concat([makeWav({ seconds: 0, sampleRate: 4000 }), Buffer.alloc(4000 * 2 * 1500)]);
  wav.writeUInt32LE(wav.length - 44, 40);
  expectRefused("sound", makeWav(), { "step.wav": wav });
});

test("decoders wait for room by their size, and one that nobody wants any more never starts", async () => {
  const [started, gates, cancelled] = [[], [], new AbortController()];
  const decode = (name, mib, signal) =>
    whenAdmitted(
      { signal },
      mib * 2 ** 20,
      () => new Promise((open) => started.push(name) && gates.push(open)),
    );
  const jobs = [decode("a", 32), decode("b", 32), decode("c", 64, cancelled.signal), decode("d", 500)];
  const settled = Promise.allSettled(jobs);
  await expect.poll(() => started).toEqual(["a", "b"]);
  cancelled.abort();
  gates[0]();
  await jobs[0];
  expect(started).toEqual(["a", "b"]);
  gates[1]();
  await expect.poll(() => started).toEqual(["a", "b", "d"]);
  gates[2]();
  expect((await settled).map(({ status }) => status)).toEqual([
    "fulfilled",
    "fulfilled",
    "rejected",
    "fulfilled",
  ]);
});

describeWithProgram("ffmpeg", "files from a real encoder", () => {
  test("compressed audio that claims to be short is refused by the packets that it has", () => {
    const eightKhz = "-ar 8000 -ac 8";
    const codecs = { "a.flac": "", "b.ogg": "-c:a libvorbis", "c.opus": "", "e.m4a": "", "f.webm": "" };
    const short = convertAll(makeWav({ seconds: 1, amplitude: 0 }), {
      ...Object.fromEntries(Object.entries(codecs).map(([name, codec]) => [name, `${codec} ${eightKhz}`])),
      "d.mp3": "-ar 8000 -ac 2",
    });
    const folder = tempFolder(short);
    const long = Object.fromEntries(
      Object.keys(short).map((name) => {
        const loop = `-stream_loop ${name === "d.mp3" ? 800 : 200} -i ${join(folder, name)} -map 1 -c copy`;
        return [name, convertAll(makeWav(), { [name]: loop })[name]];
      }),
    );
    long["a.flac"].writeUInt32BE(8000, 22);
    for (const ogg of [long["b.ogg"], long["c.opus"]]) {
      for (let at = 0; at >= 0; at = ogg.indexOf("OggS", at + 1)) {
        if (ogg.readBigInt64LE(at + 6) > 8000n) ogg.writeBigInt64LE(8000n, at + 6);
      }
    }
    long["d.mp3"].writeUInt32BE(14, long["d.mp3"].indexOf("Info") + 8);
    long["e.m4a"].writeUInt32BE(8000, long["e.m4a"].indexOf("mdhd") + 20);
    long["f.webm"].writeDoubleBE(1000, long["f.webm"].indexOf("448988", "hex") + 3);
    expectRefused("sound", makeWav(), long);
  });

  test("running out of files is not blamed on a mod's file, and is not remembered", () => {
    const files = {
      ...convertAll(makePng(8, 8), { "a.png": "", "b.jpg": "", "c.webp": "" }),
      ...convertAll(makeWav(), { "d.wav": "", "e.ogg": "", "f.mp3": "" }),
      "g.mod": makeMod(),
    };
    const script = `import { closeSync, openSync, readFileSync } from "node:fs";
      import { Manager } from "loadout";
      const manager = new Manager();
      await manager.register(readFileSync(process.argv[2]), { name: "mod", fallback: true });
      const wanted = { a: "image", b: "image", c: "image", d: "sound", e: "sound", f: "sound", g: "xmsong" };
      const getAll = () => Promise.all(
        Object.entries(wanted).map(([name, type]) => manager.get(type, name).then(() => "ok", ({ code }) => code)),
      );
      await manager.get("bytes", "first.bin");
      const taken = [];
      try {
        for (;;) taken.push(openSync("main.js"));
      } catch {}
      const without = await getAll();
      for (const descriptor of taken) closeSync(descriptor);
      console.log(JSON.stringify([without.join(" "), (await getAll()).join(" ")]));`;
    const mod = join(tempFolder({ "mod.zip": zipSync({ ...files, "first.bin": makePng() }) }), "mod.zip");
    expect(runCapped("-n 256", script, mod)).toEqual(["ok io io io io io io", "ok ok ok ok ok ok ok"]);
  });
});
