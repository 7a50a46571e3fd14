const undos: (() => void)[] = [];

/** Gives an object these properties, getters included, until the function that it returns is called. */
export function shadow<T extends object>(target: T, properties: Partial<T> & ThisType<T>): () => void {
  const before = Object.getOwnPropertyDescriptors<object>(target) as PropertyDescriptorMap;
  const ours = Object.getOwnPropertyDescriptors<object>(properties) as PropertyDescriptorMap;
  Object.defineProperties(target, ours);
  return () => {
    for (const name in ours) {
      const now = Object.getOwnPropertyDescriptor(target, name);
      // Another library has wrapped it since. Its wrapper stays, and ours inside it passes everything on.
      if (now?.value !== ours[name]!.value || now?.get !== ours[name]!.get) continue;
      if (before[name]) Object.defineProperty(target, name, before[name]);
      else delete target[name as keyof T];
    }
  };
}

/** Like `shadow`, for the platform's own objects, until `restoreAll`. */
export function override<T extends object>(target: T, properties: Partial<T> & ThisType<T>): void {
  undos.push(shadow(target, properties));
}

export function restoreAll(): void {
  for (const undo of undos.splice(0)) undo();
}
