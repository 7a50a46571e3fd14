import { LoadoutError, openBundle } from "@loadout/manager";
import fc from "fast-check";
import { describe, expect, test } from "vitest";

const PATHS = ["snd/step.wav", "music/Boss Theme.ogg", "gfx/tiles.png", "data/tile frames.txt", "é.txt"];

function open(manifest, { paths = PATHS, at = "manifest", ...options } = {}) {
  const files = new Map([...paths.map((path) => [path, Buffer.from(path)]), [at, Buffer.from(manifest)]]);
  const list = async () => [...files].map(([path, { length }]) => ({ path, size: length }));
  return openBundle({ name: "mods/hd.v2", list, read: async (path) => files.get(path) }, options);
}

const CLEAN = `// name: path type [extra parameters]
@name base
@priority -2.5
footstep: snd/step.wav sound
"boss theme": "music/Boss Theme.ogg" music
tiles: gfx/tiles.png sheet "data/tile frames.txt"
accent: é.txt text
`;
const ENTRIES = [
  { type: "sound", name: "footstep", path: "snd/step.wav", params: [] },
  { type: "music", name: "boss theme", path: "music/Boss Theme.ogg", params: [] },
  { type: "sheet", name: "tiles", path: "gfx/tiles.png", params: ["data/tile frames.txt"] },
  { type: "text", name: "accent", path: "é.txt", params: [] },
];

test.each(
  Object.entries({
    clean: CLEAN,
    "a byte order mark": `\ufeff${CLEAN}`,
    CRLF: CLEAN.replaceAll("\n", "\r\n"),
    CR: CLEAN.replaceAll("\n", "\r"),
    "tabs and stray spaces": CLEAN.replaceAll(": ", " :\t ").replaceAll("\n", " \t\n  "),
    "no space after the colon": CLEAN.replaceAll(": ", ":"),
    "blank lines and no last newline": CLEAN.replaceAll("\n", "\n\n").trim(),
    "other letter case": CLEAN.replace("snd/step.wav sound", "SND/Step.WAV Sound").replace("@name", "@NAME"),
    "backslashes and ./": CLEAN.replace("snd/", ".\\snd\\").replace("gfx/", "./gfx//"),
    "decomposed accents": CLEAN.normalize("NFD"),
    "no quotes": CLEAN.replaceAll('"', ""),
    "curly quotes": CLEAN.replace(/"(.*?)"/g, "“$1”"),
    "comments at the ends of lines": CLEAN.replaceAll("\n", " // note\n"),
    "directives with a colon": CLEAN.replace("@name ", "@name: "),
  }),
)("a manifest with %s", async (_, text) => {
  const bundle = await open(text);
  expect([bundle.name, bundle.priority, bundle.entries()]).toEqual(["base", -2.5, ENTRIES]);
});

test.each(["manifest.txt", "Manifest.TXT", "./manifest", "manifest.txt.txt"])(
  "it may be named %s",
  async (at) => {
    expect((await open(CLEAN, { at })).entries()).toEqual(ENTRIES);
  },
);

test("the caller outranks the manifest, and the file's name is the last resort", async () => {
  expect(await open(CLEAN, { name: "mine", priority: 0 })).toMatchObject({ name: "mine", priority: 0 });
  expect(await open("")).toMatchObject({ name: "hd.v2", priority: 0 });
});

test("directives alone leave a pack loose, and a menu can read them", async () => {
  const bundle = await open(`@title "Quiet" Steps
    @version 1.2
    @description See https://example.com/a
    @description Line two
    @requires base >=1.0, <2024.01
    @requires Big Mod
    @after "Other Mod"
    @conflicts loud`);
  expect(bundle.metadata).toEqual({
    title: '"Quiet" Steps',
    version: "1.2",
    description: "See https://example.com/a\nLine two",
    requires: [
      { name: "base", range: ">=1.0 <2024.1" },
      { name: "Big Mod", range: "*" },
    ],
    after: ["Other Mod"],
    conflicts: ["loud"],
  });
  expect(bundle.find("sound", "snd/step").path).toBe("snd/step.wav");
  expect(bundle.find("music", "SND\\Step").path).toBe("snd/step.wav");
});

test("files of unknown type, and two that would share a name, keep their extensions", async () => {
  const bundle = await open("", { paths: ["a.png", "a.jpg", "a.json", "b.xyz"] });
  expect(bundle.entries().map(({ type, name }) => `${type} ${name}`)).toEqual([
    "image a",
    "image a.png",
    "image a.jpg",
    "json a",
    "bytes b.xyz",
  ]);
});

describe("a bad manifest", () => {
  test("has all its problems in one error, with their lines", async () => {
    const lines = [
      "a: snd/step.wav sound",
      "A: snd/step.wav SOUND",
      "no colon",
      "b: gfx/tiles.jpg image",
      "c: ../x.txt text",
      "d: /etc/x text",
      'e: "open text',
      "f: é.txt",
      "@priorty 1",
      "@priority high",
    ];
    const error = await open(lines.join("\r\n")).catch((error) => error);
    expect(error.code).toBe("bad-manifest");
    expect(error.message.split("\n").slice(1)).toEqual(
      [
        /hd.v2, manifest line 2: .*already on line 1/,
        /line 3: .*name: path type/,
        /line 4: "gfx\/tiles.jpg" is not in the bundle \(it has "gfx\/tiles.png"\)/,
        /line 5: .*leads outside/,
        /line 6: .*leads outside/,
        /line 7: a quote is not closed/,
        /line 8: .*needs a path and a type/,
        /line 9: .*Did you mean "@priority"/,
        /line 10: .*needs a number/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });

  test("with a path that can be read in two ways asks for quotes", async () => {
    await expect(open("a: x y text", { paths: ["x", "x y"] })).rejects.toThrow(
      /"x" or "x y". Put it in quotes/,
    );
  });

  test.each(["utf16le", "latin1"])("in %s asks for UTF-8", async (encoding) => {
    await expect(open(Buffer.from(CLEAN, encoding))).rejects.toThrow(/manifest: it is not UTF-8 text/);
  });

  test("beside a second one is refused", async () => {
    await expect(open("", { paths: ["manifest.txt"] })).rejects.toThrow(/both manifest and manifest.txt/);
  });
});

test("any text gives entries for real files, or a LoadoutError", async () => {
  const pieces = [
    ...PATHS,
    ...'a b: : " “ // \\ .. ./ @ @name @requires @priority @after 1 ^1 sound __proto__ \x1b \u2028'.split(
      " ",
    ),
  ];
  const line = fc.array(fc.tuple(fc.constantFrom(...pieces), fc.constantFrom(" ", " ", "", "\t")), {
    maxLength: 6,
  });
  const text = fc
    .array(fc.tuple(fc.constantFrom("", "a: ", "b: é.txt "), line), { maxLength: 3 })
    .map((lines) => lines.map((it) => it.flat(2).join("")).join("\n"));
  let accepted = 0;
  const check = async (manifest) => {
    const result = await open(manifest).catch((error) => error);
    if (result instanceof LoadoutError) return void expect(result.code).toBe("bad-manifest");
    for (const { type, name } of result.entries()) expect(PATHS).toContain(result.find(type, name).path);
    accepted++;
  };
  await fc.assert(fc.asyncProperty(fc.oneof(text, fc.uint8Array(), fc.string({ unit: "binary" })), check), {
    seed: 2,
    numRuns: 3000,
  });
  expect(accepted).toBeGreaterThan(100);
});
