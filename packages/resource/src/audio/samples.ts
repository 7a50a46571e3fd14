/** Decoded audio where there is no Web Audio. It reads like an `AudioBuffer`. */
export class Samples {
  /** Frames a second. */
  readonly sampleRate: number;
  /** 1 for mono, 2 for stereo. */
  readonly numberOfChannels: number;
  /** The samples in each channel. */
  readonly length: number;
  /** In seconds. */
  readonly duration: number;
  readonly #channels: readonly Float32Array[];

  constructor(channels: readonly Float32Array[], sampleRate: number) {
    this.#channels = channels;
    this.sampleRate = sampleRate;
    this.numberOfChannels = channels.length;
    this.length = channels[0]?.length ?? 0;
    this.duration = this.length / sampleRate;
  }

  /** The samples of one channel, from -1 to 1. */
  getChannelData(channel: number): Float32Array {
    const samples = this.#channels[channel];
    if (!samples) throw new RangeError(`there is no channel ${channel}`);
    return samples;
  }

  /** Copies samples of one channel, from frame `start` on. */
  copyFromChannel(destination: Float32Array, channel: number, start = 0): void {
    destination.set(this.getChannelData(channel).subarray(start, start + destination.length));
  }
}
