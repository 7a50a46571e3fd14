const steps = [];

/** Runs `step` when the test file ends. The newest step runs first. */
export const atEndOfFile = (step) => void steps.push(step);

export async function cleanUp() {
  while (steps.length > 0) await steps.pop()();
}
