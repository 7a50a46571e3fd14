import wasm from "minimp3-wasm/dist/decoder.opt.wasm?wasm";
import { WasmDecoder } from "../../decoding/wasm.ts";
import type { Codec } from "./codec.ts";

/** A build of minimp3, which is in the public domain. The better known mpg123 is under the LGPL. */
interface MiniMp3 {
  readonly memory: WebAssembly.Memory;
  decoder_init(): void;
  decoder_set_mp3_data_size(size: number): void;
  decoder_mp3_data_offset(): number;
  /** Decodes so many seconds or, for -1, until the input ends or its number of channels changes. */
  decoder_decode(seconds: number): void;
  decoder_pcm_data_offset(): number;
  decode_results_num_channels(): number;
  decode_results_num_samples(): number;
}

const miniMp3 = new WasmDecoder(
  wasm,
  async (module) => (await WebAssembly.instantiate(module)).exports as unknown as MiniMp3,
);

export const decode: Codec["decode"] = (packets, output) =>
  miniMp3.run(0, (library) => {
    library.decoder_init();
    for (const [index, packet] of packets.entries()) {
      library.decoder_set_mp3_data_size(packet.length);
      new Uint8Array(library.memory.buffer).set(packet, library.decoder_mp3_data_offset());
      library.decoder_decode(-1);
      const count = library.decode_results_num_channels();
      const frames = library.decode_results_num_samples() / count;
      const samples = new DataView(library.memory.buffer, library.decoder_pcm_data_offset());
      const channels = Array.from({ length: count }, () => new Float32Array(frames));
      for (const [channel, to] of channels.entries()) {
        for (let i = 0; i < frames; i++) to[i] = samples.getInt16((i * count + channel) * 2, true) / 0x8000;
      }
      output(index, channels);
    }
  });
