import { type Bytes, viewOf } from "@loadout/common";
import { tagAt } from "../../binary.ts";
import type { AudioHeader } from "../header.ts";
import { flacHeader } from "./flac.ts";
import { mp4Header } from "./mp4.ts";
import { aacHeader, mp3Header } from "./mpeg.ts";
import { oggHeader } from "./ogg.ts";
import { webmHeader } from "./webm.ts";

const WEBM = 0x1a45dfa3;

/**
 * The header of any audio but WAV. A browser cannot be stopped once it decodes, so each reader counts the
 * packets that are really there instead of trusting a stated length.
 */
export function compressedHeader(bytes: Bytes): AudioHeader {
  if (bytes.length === 0) throw new Error("the file is empty");
  if (tagAt(bytes, 0) === "OggS") return oggHeader(bytes);
  if (tagAt(bytes, 0) === "fLaC") return flacHeader(bytes);
  if (tagAt(bytes, 4) === "ftyp") return mp4Header(bytes);
  if (viewOf(bytes).getUint32(0) === WEBM) return webmHeader(bytes);
  const header = mp3Header(bytes) ?? aacHeader(bytes);
  if (!header) throw new Error("it is not WAV, Ogg, MP3, FLAC, M4A, AAC or WebM audio");
  return header;
}
