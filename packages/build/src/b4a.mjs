// Stands in for b4a in a browser build, where only tar-stream's reading of headers uses it. b4a itself is 5 kB.
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });
const decode = (bytes) => utf8.decode(bytes);

export const from = (numbers) => Uint8Array.from(numbers);
export const equals = (a, b) => a.length === b.length && a.every((byte, i) => byte === b[i]);
export { decode as toString };
