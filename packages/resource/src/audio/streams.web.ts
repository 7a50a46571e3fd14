import { type Bytes, LoadoutError } from "@loadout/common";
import { onGesture } from "./gesture.web.ts";
import type { Voice } from "./platform.web.ts";
import type { Song } from "./tracker/song.ts";

/** Plays a file through an audio element, which decodes a little at a time. */
export const streamFile =
  (bytes: Bytes, type: string | undefined): Voice =>
  (output, loop, end) => {
    const element = new Audio();
    const source = (output.context as AudioContext).createMediaElementSource(element);
    // Safari plays no Blob that lacks a type.
    const url = URL.createObjectURL(new Blob([bytes], { type }));
    const waiting = new AbortController();
    // The browser may refuse until the player's first gesture. Other failures arrive at `onerror`.
    const start = (): void => {
      element.play().then(
        () => waiting.abort(),
        () => {},
      );
    };
    element.src = url;
    element.loop = loop;
    element.onended = () => end();
    element.onerror = () =>
      end(new LoadoutError("bad-resource", `the browser cannot play this music: ${element.error?.message}`));
    source.connect(output);
    onGesture(start, waiting.signal);
    start();
    return () => {
      waiting.abort();
      source.disconnect();
      element.removeAttribute("src");
      element.load();
      URL.revokeObjectURL(url);
    };
  };

const PIECE_SECONDS = 0.25;
// Two seconds in hand outlast a busy main thread.
const PIECES_AHEAD = 8;
const LEAD_SECONDS = 0.05;

/** Plays a song as a queue of short pieces. The end of one renders another, so no timer is throttled. */
export const streamSong =
  (song: Song): Voice =>
  (output, loop, end) => {
    const { context } = output;
    const { sampleRate } = context;
    const renderer = song.open(sampleRate, loop);
    const queued = new Set<AudioBufferSourceNode>();
    // Pieces start on whole frames, so that they join without a click.
    let nextFrame = 0;

    const queuePiece = (): void => {
      const [left, right] = renderer.render(Math.round(sampleRate * PIECE_SECONDS));
      if (left.length === 0) return;
      const buffer = context.createBuffer(2, left.length, sampleRate);
      buffer.copyToChannel(left, 0);
      buffer.copyToChannel(right, 1);
      const source = new AudioBufferSourceNode(context, { buffer });
      source.onended = () => {
        queued.delete(source);
        queuePiece();
        if (queued.size === 0) end();
      };
      if (nextFrame <= context.currentTime * sampleRate) {
        nextFrame = Math.ceil((context.currentTime + LEAD_SECONDS) * sampleRate);
      }
      source.connect(output);
      source.start(nextFrame / sampleRate);
      nextFrame += left.length;
      queued.add(source);
    };

    for (let i = 0; i < PIECES_AHEAD; i++) queuePiece();
    if (queued.size === 0) queueMicrotask(end);
    return () => {
      for (const source of queued) {
        source.onended = null;
        source.stop();
      }
      renderer.close();
    };
  };
