import wasm from "@wasm-audio-decoders/flac/src/EmscriptenWasm.js?wasm";
import script from "../../../../../node_modules/@wasm-audio-decoders/flac/src/EmscriptenWasm.js";
import { type Codec, channelsAt } from "./codec.ts";
import { type XiphLibrary, xiphDecoder } from "./xiph.ts";

interface LibFlac extends XiphLibrary {
  /** Frees the packet. */
  decode_frame(decoder: number, packet: number, length: number): void;
}

const libFlac = xiphDecoder<LibFlac>(script, wasm);

/** The 32-bit fields through which the library answers, in the order in which it is given them. */
const FIELDS = ["channels", "sampleRate", "bits", "frames", "output", "outputLength", "error", "state"];
/** A frame is never longer, so the rest of a packet is a tag or junk. */
const LONGEST_FRAME = 2 ** 21 + 2 ** 16;

export const decode: Codec["decode"] = (packets, output) =>
  libFlac.run(LONGEST_FRAME, (library) => {
    const fields = new Uint32Array(library.HEAP, library.malloc(FIELDS.length * 4), FIELDS.length);
    const field = (name: string): number => fields[FIELDS.indexOf(name)]!;
    const decoder = library.create_decoder(...FIELDS.map((_, i) => fields.byteOffset + i * 4));
    for (const [index, packet] of packets.entries()) {
      // In Ogg, packets of metadata come first.
      if (packet[0] !== 0xff) continue;
      const frame = packet.subarray(0, LONGEST_FRAME);
      const input = library.malloc(frame.length);
      new Uint8Array(library.HEAP).set(frame, input);
      fields.fill(0);
      library.decode_frame(decoder, input, frame.length);
      // The last frame of a file that was cut is left out, as in a browser.
      if (!field("frames") && index === packets.length - 1) break;
      if (field("error") || !field("frames")) throw new Error("libFLAC refused a frame");
      output(index, channelsAt(library.HEAP, field("output"), field("channels"), field("frames")));
      library.free(field("output"));
    }
    library.destroy_decoder(decoder);
    library.free(fields.byteOffset);
  });
