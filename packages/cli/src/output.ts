import { printable } from "@loadout/common";

export interface ReportOptions {
  readonly json?: boolean;
}

/** Prints lines that may hold text from a mod. */
export function print(lines: readonly string[]): void {
  if (lines.length > 0) process.stdout.write(`${lines.map(printable).join("\n")}\n`);
}

/** `printable` writes the escapes of JSON, for the control characters that `JSON.stringify` lets through. */
export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2).split("\n"));
}

/** Lines with aligned columns. One long cell does not widen all the others. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const widths = (rows[0] ?? []).map((_, i) =>
    rows.reduce((most, row) => Math.max(most, Math.min(row[i]!.length, 60)), 0),
  );
  return rows.map((row) =>
    row
      .map((cell, i) => cell.padEnd(widths[i]!))
      .join("  ")
      .trimEnd(),
  );
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

export function bytes(amount: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(amount, 1)) / 3));
  return power === 0 ? `${amount} B` : `${(amount / 1000 ** power).toFixed(1)} ${" kMG"[power]}B`;
}
