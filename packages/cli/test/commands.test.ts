import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describeWithProgram, tempFolder } from "@loadout/testing";
import { makeMod, makePng, makeWav } from "@loadout/testing/media";
import { expect, test } from "vitest";
import { cli, contentsOf, noise, packed, tarOf } from "../../archive/test/archives.ts";

const [loud, quiet] = [makeWav(), makeWav({ amplitude: 0.1 })];
const wide = Buffer.from(makeWav({ amplitude: 0 }));
wide.set([3, 0], 20); // floats
wide.set([8, 0, 64, 0], 32); // of 64 bits
const ESCAPES = "\x1b[2J\x9b\u202e";
const cwd = tempFolder({
  "base/manifest":
    "footstep: snd/footstep.wav sound\nhero: hero.png image\nmap: map.lvl level\nitems: items.json json",
  "base/snd/footstep.wav": loud,
  "base/hero.png": makePng(),
  "base/map.lvl": "level",
  "base/items.json": "{}",
  "quiet/Quiet/snd/footstep.wav": quiet,
  "typo/snd/footstpe.wav": quiet,
  "patch/items.json.patch": '{ "a": 1 }',
  "failing/items.json.patch": '[{ "op": "remove", "path": "/b" }]',
  "gif/hero.gif": Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64"),
  "rare/a.wav": wide,
  "rare/b.wav": loud,
  "rare/song.mod": makeMod(),
  "model/ship.glb": "glTF\x02\0\0\0\x7f\0\0\0",
  "merged-sheet/manifest": "ui: hero.png sheet merge",
  "merged-sheet/hero.png": makePng(),
  "bad/hero.png": "no image",
  "bad/snd/footstep.wav": "no sound",
  "bad-patch/manifest": "items: p.json json merg",
  "bad-patch/p.json": "{}",
  "bad-manifest/manifest": "a: gone.txt text\nnonsense",
  "cut.zip": (await packed({ a: "a" }, "zip")).subarray(0, 60),
  "escapes.tar": tarOf([
    {
      name: "manifest",
      data: `@name a${ESCAPES}\nx${ESCAPES}: f${ESCAPES} json merge\nfootstep: f${ESCAPES} sound\ny: f${ESCAPES} t${ESCAPES}`,
    },
    { name: `f${ESCAPES}`, data: ESCAPES },
    { name: `link${ESCAPES}`, type: "2", link: "/" },
  ]),
  "list.txt": "\ufeff// level 1\r\n snd\\footstep.wav \r\n\r\nhero.png",
});

function run(line) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [cli, ...line.split(" ")], { cwd });
  return { status, bytes: stdout, out: stdout.toString(), err: stderr.toString() };
}

test.each(["tgz", "tar", "zip", "pp"])("pack and unpack as .%s", async (format) => {
  const packing = run(`pack base -o out/base.${format} --together-list list.txt`);
  expect(packing).toMatchObject({
    status: 0,
    err: "",
    out: expect.stringMatching(/5 files.*\nintegrity: .*sha256-/),
  });
  const unpacking = `unpack out/base.${format} -o out/${format}`;
  expect(run(unpacking).status).toBe(0);
  expect(await contentsOf(join(cwd, "out", format))).toEqual(await contentsOf(join(cwd, "base")));
  expect(run(unpacking)).toMatchObject({ status: 1, err: expect.stringContaining("exists") });
  expect(run(`${unpacking} --overwrite`).status).toBe(0);
});

test("ls shows the priorities and the winners", () => {
  expect(run("ls base quiet").out).toMatch(/^1 +quiet.*^0 +base.*^sound +footstep +quiet +base$/ms);
  expect(JSON.parse(run("ls base quiet base --json --type image").out)).toMatchObject({
    bundles: [{ priority: 2 }, { name: "quiet" }, { name: "base" }],
    resources: [{ name: "hero", hides: ["base"] }],
  });
});

test("cat writes the winner's file as it is, of any type", () => {
  expect(run("cat sound footstep base quiet").bytes).toEqual(quiet);
  expect(run("cat SOUND footstep quiet base").bytes).toEqual(loud);
  expect(run("cat level map base").out).toBe("level");
  expect(run("cat image hero base bad").out).toBe("no image");
});

test("check passes sound bundles, and lists all the problems of others", () => {
  expect(run("check base quiet")).toMatchObject({
    status: 0,
    out: expect.stringMatching(/not built-in types: level.*0 problems/s),
  });
  const { status, out } = run("check base bad bad-patch bad-manifest cut.zip quiet --json");
  const messages = JSON.parse(out).problems.map(({ message }) => message);
  expect([status, messages.length]).toEqual([1, 5]);
  for (const part of ["hero.png", "footstep.wav", '"merg"', "line 1", "line 2", "cut short"])
    expect(messages.join()).toContain(part);
});

test("ls shows what is really used", () => {
  const { out } = run("ls base bad patch typo");
  expect(out).toMatch(/^image +hero +base +bad$/m);
  expect(out).toMatch(/^json +items +base +patch$/m);
  expect(out).toMatch(/^Problems\n +typo: "snd\/footstpe.wav"/m);
  expect(run("ls base gif").out).toMatch(/^image +hero +gif +base$/m);
});

test.each([
  ["base typo", 1, /Did you mean "snd\/footstep.wav"/],
  ["base failing", 1, /failing.*operation 1 \(remove "\/b"\)/],
  ["base model", 1, /model.*ship.glb.*cut short/],
  ["base merged-sheet", 1, /only json can be merged/],
  ["base gif patch", 0, /\[not checked here\] gif, "hero.gif"/],
  ["gif", 0, /\[not checked here\] gif, "hero.gif"/],
  ["model", 0, /\[not checked here\].*\.glb/],
  ["rare", 0, /needs import "loadout\/codecs" for a.wav\./],
  ["rare", 0, /needs import "loadout\/tracker" for song.mod\./],
  ["base typo --game 2", 0, /0 problems/],
])("check %s exits with %i", (line, status, out) => {
  expect(run(`check ${line}`)).toMatchObject({ status, out: expect.stringMatching(out) });
});

test("conflicts shows wins, losses and typos", () => {
  const { out } = run("conflicts base quiet typo patch");
  for (const part of [
    "quiet (priority 1)",
    'wins  sound "footstep" over base',
    'loses sound "footstep" to quiet',
    "overrides nothing",
    'patches json "items" with "items.json.patch"',
    'Did you mean "snd/footstep.wav"?',
  ])
    expect(out).toContain(part);
  expect(JSON.parse(run("conflicts base quiet --json").out).bundles[0].wins).toHaveLength(1);
});

test.each([
  ["ls cut.zip", /cut.zip is cut short/],
  ["ls nowhere.zip", /no file or folder at nowhere.zip/],
  ["ls list.txt", /not a tar, zip or pixl-pack/],
  ["cat sound footsetp base", /no sound named "footsetp".*Did you mean "footstep"/],
  ["pack base -o a.rar", /name it .tgz/],
  ["pack nowhere -o a.tgz", /no folder at nowhere/],
  ["pack bad-manifest -o a.tgz", /2 problems/],
  ["pack base -o list.txt/a.tgz", /cannot pack/],
  ["unpack escapes.tar -o list.txt", /list.txt/],
  ["pack base", /--output/],
])("%s fails with a message and no stack trace", (line, message) => {
  const { status, out, err } = run(line);
  expect([status, out]).toEqual([1, ""]);
  expect(err).toMatch(message);
  expect(err).not.toMatch(/^\s+at /m);
});

test.each([
  "ls base",
  "ls --json base",
  "check base",
  "conflicts base",
  "conflicts --json base",
  "cat json x",
  "diff base",
])("%s lets no terminal escape through", (start) => {
  const { out, err } = run(`${start} escapes.tar`);
  expect(out + err).toContain("\\u001b");
  expect((out + err).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
});

/** A folder that takes seconds to pack, and no room on disk. */
function slowFolder() {
  const folder = tempFolder({ "in/a.bin": noise(10), "a.tgz": "earlier" });
  truncateSync(join(folder, "in/a.bin"), 2 ** 32);
  return folder;
}

describeWithProgram("script", "on a terminal", () => {
  const onTerminal = (line, cwd) =>
    spawn("script", ["-qec", `stty cols 30; exec "${process.execPath}" "${cli}" ${line}`, "/dev/null"], {
      cwd,
    });

  test("pack draws a bar that fits, and Ctrl+C clears it and keeps the earlier output", async () => {
    const folder = slowFolder();
    const child = onTerminal("pack in -o a.tgz", folder);
    let shown = "";
    child.stdout.on("data", (chunk) => {
      const waiting = !shown.includes("%");
      shown += chunk;
      if (waiting && shown.includes("%")) child.stdin.write("\x03");
    });
    expect((await once(child, "close"))[0]).toBe(130);
    expect(/\r(Packing \[[#-]+\] \d+%)/.exec(shown)[1].length).toBeLessThan(30);
    expect(shown).toContain("\r\x1b[Kloadout: interrupted.");
    expect([readdirSync(folder), readFileSync(join(folder, "a.tgz"), "utf8")]).toEqual([
      ["a.tgz", "in"],
      "earlier",
    ]);
  });

  test("cat spells out escapes", async () => {
    const shown = Buffer.concat(
      await onTerminal("cat sound footstep escapes.tar", cwd).stdout.toArray(),
    ).toString();
    expect(shown).toMatch(/\n\\u001b\[2J\\u009b\\u202e$/);
  });
});

test("--limit sets a limit for any command, and names the limits when it is mistyped", () => {
  for (const line of [
    "ls base",
    "check base",
    "pack base -o limited.tgz",
    "unpack base -o limited",
    "diff base base",
  ]) {
    const { status, out, err } = run(`${line} --limit files=2`);
    expect([status, out + err]).toEqual([1, expect.stringContaining("over the limit of 2")]);
  }
  expect(run("ls base --limit files=1e3").status).toBe(0);
  expect(run("ls base --limit size=1").err).toContain("resourceBytes, manifestBytes");
});
