import type { Output } from "./output.ts";

export interface InputFile {
  readonly path: string;
  readonly size: number;
  /** Fills `target` with the file's bytes from `offset`. */
  readInto(target: Uint8Array, offset: number): void;
}

export interface WriteJob {
  /** In order. No block spans two groups, and the first group is read when the bundle is opened. */
  readonly groups: readonly (readonly InputFile[])[];
  readonly output: Output;
  /** Called between steps. It lets other work run, and throws when the job has been cancelled. */
  pause(): Promise<void> | undefined;
}

/** Writes one format. One that has an integrity string of its own gives it. */
export type Writer = (job: WriteJob) => Promise<string | undefined>;

export const PIECE = 2 ** 20;

/** A file's bytes, a piece at a time. An empty file has one empty piece. */
export function* piecesOf(file: InputFile): Generator<Uint8Array<ArrayBuffer>> {
  for (let at = 0; at === 0 || at < file.size; at += PIECE) {
    const piece = new Uint8Array(Math.min(PIECE, file.size - at));
    file.readInto(piece, at);
    yield piece;
  }
}

export async function copyFile(file: InputFile, job: WriteJob): Promise<void> {
  for (const piece of piecesOf(file)) {
    job.output.append(piece);
    await job.pause();
  }
}
