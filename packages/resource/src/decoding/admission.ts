import { Admission } from "@loadout/common";

// A decoder needs two or three times the size of its result while it works, and no budget counts that.
// So all managers together decode at most one 4096 x 4096 image's worth at a time.
const admission = /* @__PURE__ */ new Admission(Number.POSITIVE_INFINITY, 64 * 2 ** 20);

/** Runs a decoder whose result takes `size` bytes, once there is room. It must not wait for another load. */
export async function whenAdmitted<Result>(
  file: { readonly signal?: AbortSignal },
  size: number,
  decode: () => Promise<Result>,
): Promise<Result> {
  const turn = admission.enter(size);
  try {
    if (turn) {
      await turn;
      file.signal?.throwIfAborted();
    }
    return await decode();
  } finally {
    admission.leave(size);
  }
}
