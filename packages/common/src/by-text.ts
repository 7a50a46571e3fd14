/** Sorts by code unit and not by locale, so that reports and load orders are the same on every machine. */
export const byText = (a: string, b: string): number => (a < b ? -1 : Number(a > b));
