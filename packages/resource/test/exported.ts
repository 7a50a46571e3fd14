// Pictures and sounds as tools export them, for the tests in Node and in a page.
import { deflateSync } from "node:zlib";
import { makePng, makeWav, pngChunk } from "@loadout/testing/media";
import { convertAll } from "./load.ts";

/** A PNG with any header and any compressed data. */
export function rawPng({ width, height, depth = 8, colorType = 6 }, deflated, ...chunks) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, colorType, 0, 0, 0]);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  const parts = [pngChunk("IHDR", header), ...chunks, pngChunk("IDAT", deflated), pngChunk("IEND")];
  return Buffer.concat([makePng().subarray(0, 8), ...parts]);
}

const deflate = (...bytes) => deflateSync(Buffer.from(bytes));
const chunk = (name, ...bytes) => pngChunk(name, Buffer.from(bytes));
const flip = (bytes, at) => bytes.map((byte, i) => (i === bytes.length + at ? byte ^ 1 : byte));
const two = { width: 2, height: 1 };
const RED_AND_CLEAR = [0, 255, 0, 0, 255, 0, 0, 0, 0];

/** PNG files that Chromium takes, each with its first two pixels. */
export const oddPngs = {
  "tall.png": [rawPng({ width: 1, height: 32768 }, deflateSync(Buffer.alloc(5 * 32768))), "0,0,0,0,0,0,0,0"],
  "no-last-crc.png": [rawPng(two, deflate(...RED_AND_CLEAR)).subarray(0, -2), "255,0,0,255,0,0,0,0"],
  "wrong-adler.png": [rawPng(two, flip(deflate(...RED_AND_CLEAR), -1)), "255,0,0,255,0,0,0,0"],
  "extra-rows.png": [rawPng(two, deflate(...RED_AND_CLEAR, ...Buffer.alloc(999))), "255,0,0,255,0,0,0,0"],
  "bad-comment.png": [
    rawPng(two, deflate(...RED_AND_CLEAR), flip(chunk("tEXt", 65, 0, 66), -1)),
    "255,0,0,255,0,0,0,0",
  ],
  "short-palette.png": [
    rawPng({ ...two, depth: 2, colorType: 3 }, deflate(0, 0b0011_0000), chunk("PLTE", 9, 8, 7, 6, 5, 4)),
    "9,8,7,255,6,5,4,255",
  ],
  "grey-key.png": [
    rawPng({ ...two, depth: 4, colorType: 0 }, deflate(0, 0x10), chunk("tRNS", 0, 0)),
    "17,17,17,255,0,0,0,0",
  ],
  "color-key.png": [
    rawPng({ ...two, colorType: 2 }, deflate(0, 0, 0, 1, 0, 0, 0), chunk("tRNS", 0, 0, 0, 0, 0, 0)),
    "0,0,1,255,0,0,0,0",
  ],
};

/** PNG files that Chromium refuses, each with the reason. */
export const badPngs = {
  "cut.png": [makePng(8, 8).subarray(0, -20), "cut short"],
  "flipped.png": [flip(makePng(8, 8), -20), "damaged"],
  "row-missing.png": [rawPng({ width: 2, height: 2 }, deflate(...RED_AND_CLEAR)), "damaged"],
  "unknown-chunk.png": [rawPng(two, deflate(...RED_AND_CLEAR), chunk("ABCD")), "damaged"],
};

const tone = makeWav({ seconds: 1, channels: 2 });
const picture = makePng(32, 32);
const WAV_CODECS = "pcm_u8 pcm_s24le pcm_f32le pcm_f64le pcm_alaw adpcm_ms adpcm_ima_wav".split(" ");

/** A second of 440 Hz in each format that Node decodes too. */
export function tonesForAll() {
  const files = convertAll(tone, {
    "vorbis.ogg": "-c:a libvorbis",
    "late-start.ogg": "-c:a libvorbis -output_ts_offset 5",
    "flac.oga": "-c:a flac",
    "opus.opus": "",
    "surround.opus": "-af pan=5.1|c0=c0|c1=c0|c2=c0|c3=0*c0|c4=c0|c5=c0",
    "stereo.mp3": "",
    "mono.mp3": "-ar 22050 -ac 1",
    "bare.mp3": "-id3v2_version 0 -write_xing 0",
    "mp3-inside.wav": "-c:a libmp3lame",
    "flac.flac": "",
    "deep.flac": "-sample_fmt s32 -frame_size 1000",
    ...Object.fromEntries(WAV_CODECS.map((codec) => [`${codec}.wav`, `-c:a ${codec}`])),
  });
  const source = { "cover-art.ogg": "-f lavfi -i sine=440:d=1,volume=4 -c:v libtheora -c:a libvorbis" };
  const oddChunk = Buffer.from("note\x01\0\0\0x\0", "latin1");
  return {
    ...files,
    ...convertAll(picture, source),
    "mid-frame.mp3": files["bare.mp3"].subarray(100),
    "last-frame-cut.mp3": files["bare.mp3"].subarray(0, -100),
    "junk-after.ogg": Buffer.concat([files["vorbis.ogg"], Buffer.alloc(128, "TAG O")]),
    "tagged.flac": Buffer.concat([files["flac.flac"], Buffer.alloc(128, "TAG")]),
    "odd-chunk.wav": Buffer.concat([tone.subarray(0, 36), oddChunk, tone.subarray(36)]),
  };
}

/** A second of 440 Hz in each format that only a page decodes. */
export function tonesForPages() {
  const { first, second, ...files } = convertAll(tone, {
    "aac.m4a": "",
    "fragments.m4a": "-movflags frag_keyframe+empty_moov",
    "opus.m4a": "-c:a libopus -f mp4",
    "adts.aac": "",
    "opus.webm": "",
    "vorbis.webm": "-c:a libvorbis",
    "recorded.webm": "-live 1",
    first: "-t 0.5 -c:a libvorbis -f ogg",
    second: "-t 0.5 -c:a libvorbis -f ogg",
  });
  return { ...files, "chained.ogg": Buffer.concat([first, second]) };
}

/** What players mute a sound with. */
export const silences = () => ({
  "empty.wav": makeWav({ seconds: 0 }),
  ...convertAll(tone, { "six-samples.ogg": "-af atrim=end_sample=6", "six.opus": "-af atrim=end_sample=6" }),
});

/** Videos with no sound track. */
export const silentVideos = () => convertAll(picture, { "film.webm": "", "film.mp4": "", "film.ogv": "" });
