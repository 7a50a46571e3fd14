import { type Bytes, describe, isMachineFailure, LoadoutError, wrapError } from "@loadout/common";
import type { Cancellable, ReadPlan, Source, SourceContext } from "@loadout/source";
import type { Expansion } from "./expansion.ts";

export interface ArchiveFile {
  /** As the archive spells it: not yet checked or made uniform. */
  readonly path: string;
  readonly size: number;
  /** Where it lies. Reading files in this order goes through the source once. */
  readonly offset: number;
  /** Its name was not UTF-8, so `path` is a guess and may not be what its author typed. */
  readonly hasLegacyName?: true;
}

/** An archive's files, with no object or string for one until it is asked for. */
export interface Listing {
  readonly count: number;
  readonly totalSize: number;
  /** Every path, each with a NUL after it. */
  readonly paths: string;
  /** Where each path begins in `paths`, and last where they end. */
  readonly pathStarts: Uint32Array;
  /** It gives the same object every time. */
  at(number: number): ArchiveFile;
}

/** How far a job has come, in bytes. */
export interface Progress {
  readonly loaded: number;
  /** `undefined` when the host does not say. */
  readonly total: number | undefined;
}

/** Options of a job that takes a while. */
export interface JobOptions {
  /** Cancels the job, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Called as bytes are done. `loaded` never falls. */
  readonly onProgress?: (progress: Progress) => void;
}

export interface ReadOptions extends Cancellable {
  /** From `planReads`: lets this read share a request with its neighbours. */
  readonly plan?: ReadPlan | undefined;
  /** Told of each part of a large file as it arrives. */
  readonly onBytes?: ((count: number) => void) | undefined;
}

/** A file of a watched folder that was written (`file`) or removed (no `file`). */
export interface FileChange {
  readonly path: string;
  readonly file: ArchiveFile | undefined;
}

/** Files by position. Of two files with one path, the later counts. */
export interface Archive<File extends ArchiveFile = ArchiveFile> {
  readonly files: readonly File[];
  /** The same files, where `files` makes its list anew each time. */
  readonly listing?: Listing;
  readonly source?: Source;
  /** Bytes of the file as it was given, compression and all. */
  storedSize?: number | undefined;
  /** What it has unpacked whole so far, which the archives inside it add to. */
  expansion?: Expansion;
  /** Gives bytes that own their buffer. Those that are at hand come at once. */
  read(file: File, options: ReadOptions): Bytes | Promise<Bytes>;
  /** Joins the reads of these files into few requests, where requests are costly. */
  planReads?(files: readonly File[]): Promise<ReadPlan | undefined>;
  /** Where a file's bytes start in `source`, if they lie there as they are. */
  locate?(file: File): Promise<number | undefined>;
  /** Checks what reading every file would not. */
  verify?(): Promise<void>;
  watch?(listener: (changes: readonly FileChange[]) => void): void;
  close(): Promise<void>;
}

/** What every step of opening an archive shares. */
export interface OpenContext extends SourceContext {
  /** The Subresource Integrity value that the whole file must match. */
  readonly fileHash?: string | undefined;
  /** The base64 SHA-256 that a seekable index must have. */
  readonly indexHash?: string | undefined;
  readonly expansion: Expansion;
  /** Notes a source, to be closed if opening fails or is cancelled. */
  track<S extends Source>(source: S): S;
  warn(warning: LoadoutError): void;
}

/** The error for bad bytes, unless the cause shows that it was the machine that failed. */
export function damaged(label: string, what: string, cause?: unknown): LoadoutError {
  if (isMachineFailure(cause)) return wrapError(cause, "io", `cannot read ${label}`);
  const detail = cause === undefined ? "" : ` (${describe(cause)})`;
  const message = `${label} is damaged: ${what}${detail}. Download or pack it again.`;
  return new LoadoutError("bad-archive", message, cause === undefined ? undefined : { cause });
}

export function cutShort(label: string, what: string): LoadoutError {
  return new LoadoutError("bad-archive", `${label} is cut short: ${what}. Download or pack it again.`);
}

export function unsupported(label: string, what: string, advice: string): LoadoutError {
  return new LoadoutError("unsupported", `${label} ${what}, which Loadout does not read. ${advice}.`);
}

export function untrusted(label: string, what: string): LoadoutError {
  return new LoadoutError("integrity", `${label} fails its integrity check: ${what}.`);
}
