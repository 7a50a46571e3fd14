import { type Bytes, viewOf } from "@loadout/common";

function littleEndian(width: number, set: (view: DataView, at: number, value: number) => void) {
  return (values: readonly number[]): Bytes => {
    const bytes = new Uint8Array(values.length * width);
    const view = viewOf(bytes);
    for (let i = 0; i < values.length; i++) set(view, i * width, values[i]!);
    return bytes;
  };
}

export const u16 = littleEndian(2, (view, at, value) => view.setUint16(at, value, true));
export const u32 = littleEndian(4, (view, at, value) => view.setUint32(at, value, true));
export const u64 = littleEndian(8, (view, at, value) => view.setBigUint64(at, BigInt(value), true));
