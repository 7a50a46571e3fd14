const POLYNOMIAL = 0xedb88320;
/** Polynomials are stored with x^0 in the top bit. */
const ONE = 0x80000000;
const X_TO_THE_8 = ONE >>> 8;

function multiply(a: number, b: number): number {
  let product = 0;
  for (let bit = ONE, term = b; bit !== 0; bit >>>= 1) {
    if (a & bit) product ^= term;
    term = (term >>> 1) ^ (term & 1 ? POLYNOMIAL : 0);
  }
  return product >>> 0;
}

/** The CRC-32 of two runs of bytes, from the CRC of each: the first is shifted past the second. */
export function joinCrc(first: number, second: number, secondLength: number): number {
  let shifted = first;
  for (let left = secondLength, power = X_TO_THE_8; left > 0; left = Math.floor(left / 2)) {
    if (left % 2 === 1) shifted = multiply(shifted, power);
    power = multiply(power, power);
  }
  return (shifted ^ second) >>> 0;
}
