import wasm from "@audio/decode-opus/src/opus.wasm.js?wasm";
import { viewOf } from "@loadout/common";
import createOpus from "../../../../../node_modules/@audio/decode-opus/src/opus.wasm.js";
import { startEmscripten, WasmDecoder } from "../../decoding/wasm.ts";
import { type Codec, channelsAt } from "./codec.ts";

/** The build of libopus in @audio/decode-opus. The rest of that package needs a parser under the LGPL. */
interface LibOpus {
  readonly HEAPU8: Uint8Array;
  _malloc(size: number): number;
  _free(pointer: number): void;
  _audio_opus_create(
    sampleRate: number,
    channels: number,
    streams: number,
    stereoStreams: number,
    mapping: number,
    skip: number,
    gain: number,
  ): number;
  _audio_opus_decode(decoder: number, packet: number, length: number): number;
  _audio_opus_output(decoder: number): number;
  _audio_opus_destroy(decoder: number): void;
}

const libOpus = new WasmDecoder(wasm, (module) => startEmscripten<LibOpus>(createOpus, module));
const LONGEST_PACKET = 2 ** 20;

// The first packet has the gain at 16. Unless the byte at 18 is 0, for plain mono or stereo, it goes on with
// the number of streams, how many of them are stereo, and a byte for each channel (RFC 7845, section 5.1).
export const decode: Codec["decode"] = (packets, output, { channels, sampleRate }) =>
  libOpus.run(LONGEST_PACKET, (library) => {
    const head = packets[0]!;
    const [streams = 0, stereoStreams = 0, ...mapping] = head[18]
      ? head.subarray(19, 276)
      : [1, channels - 1, 0, 1];
    const input = library._malloc(LONGEST_PACKET);
    const send = (bytes: ArrayLike<number>): void =>
      library.HEAPU8.subarray(input, input + LONGEST_PACKET).set(bytes);
    send(mapping);
    const gain = viewOf(head).getInt16(16, true);
    const decoder = library._audio_opus_create(sampleRate, channels, streams, stereoStreams, input, 0, gain);
    if (!decoder) throw new Error("libopus refused its header");
    for (let index = 2; index < packets.length; index++) {
      if (packets[index]!.length === 0) continue;
      send(packets[index]!);
      const frames = library._audio_opus_decode(decoder, input, packets[index]!.length);
      if (frames < 0) throw new Error("libopus refused a packet");
      output(index, channelsAt(library.HEAPU8.buffer, library._audio_opus_output(decoder), channels, frames));
    }
    library._audio_opus_destroy(decoder);
    library._free(input);
  });
