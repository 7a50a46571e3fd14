import { Manager } from "@loadout/manager";
import { serve } from "@loadout/serve";
import { tempFolder } from "@loadout/testing";
import { makeFont, makePng, makeWav } from "@loadout/testing/media";
import { expect, onTestFinished, test } from "vitest";
import { squareGlb } from "../../engines/test/gltf.ts";

/** What a game gets for a path, without a page: its own file is "own", and the mod has `content`. */
async function served(path, content, { modPath = path, ...options } = {}) {
  const manager = new Manager(options);
  const warnings = [];
  manager.on("warning", ({ message }) => warnings.push(message));
  await manager.register(tempFolder({ [path]: "own" }));
  await manager.registerMods([tempFolder({ [modPath]: content })]);
  onTestFinished(serve(manager, { prefix: "assets" }));
  onTestFinished(() => manager.close());
  const response = await fetch(`assets/${path}`);
  const bytes = Buffer.from(await response.arrayBuffer());
  return { bytes, text: `${bytes}`, type: response.headers.get("content-type"), warnings };
}

const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const png = makePng(64, 64);

test.each([
  ["plain JSON, byte for byte", "a.json", '{ "id": 12345678901234567890 }', '{ "id": 12345678901234567890 }'],
  ["JSON with a comment and a last comma", "a.json", '{ "a": 1, // one\r\n}', '{"a":1}'],
  ["JSON with a byte order mark", "a.tmj", '\ufeff{ "a": "é" }', '{"a":"é"}'],
  ["glTF in UTF-16", "a.gltf", utf16('{ "a": "é" }'), '{"a":"é"}'],
  ["text in UTF-16", "a.csv", utf16("é,1"), "é,1"],
  ["text in big-endian UTF-16", "a.fnt", utf16("é").swap16(), "é"],
  ["a format with no check", "a.ktx2", "anything", "anything"],
])("a mod's %s reaches the game", async (_, path, content, text) => {
  expect(await served(path, content)).toMatchObject({ text, warnings: [] });
});

test.each([
  ["broken JSON", "a.json", '{ "a": }', /line 1/],
  ["cut picture", "a.png", png.subarray(0, 60), /cut short/],
  ["picture that is none", "a.png", "<html>", /not a PNG/],
  ["picture past the limit", "a.png", png, /limit/, { modLimits: { resourceBytes: 10_000 } }],
  ["sound that is none", "a.ogg", "<html>Not found</html>", /a.ogg/],
  ["cut font", "a.otf", (await makeFont()).subarray(0, 200), /cut short/],
  ["cut GLB", "a.glb", squareGlb(png).subarray(0, -8), /cut short/],
])("a mod's %s gives way to the game's own file", async (_, path, content, reason, options) => {
  const { text, warnings } = await served(path, content, options);
  expect({ text, warnings }).toEqual({ text: "own", warnings: [expect.stringMatching(reason)] });
});

test.each([
  ["a.jpg", "a.png", png, "image/png"],
  ["a.mp3", "a.wav", makeWav(), "audio/wav"],
  ["a.txt", "a.txt", "BM is no bitmap here", "text/plain"],
  ["a.SVG", "a.svg", "<svg/>", "image/svg+xml"],
  ["a.dat", "a.dat", png, "application/octet-stream"],
])("%s, answered by %s, has the MIME type of what it is", async (path, modPath, content, type) => {
  expect(await served(path, content, { modPath })).toMatchObject({ type, bytes: Buffer.from(content) });
});
