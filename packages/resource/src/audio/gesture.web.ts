/** Calls back on each gesture that may let a page make sound, until `signal` aborts. */
export function onGesture(callback: () => void, signal?: AbortSignal): void {
  for (const type of ["pointerup", "mousedown", "keydown"]) {
    addEventListener(type, callback, { capture: true, signal });
  }
}
