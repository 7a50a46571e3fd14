import { didYouMean, quote } from "@loadout/common";
import type { Tokens } from "./tokens.ts";

type Operator = readonly [precedence: number, apply: (a: bigint, b: bigint) => bigint];

const OPERATORS = new Map<string, Operator>([
  ["|", [1, (a, b) => a | b]],
  ["^", [2, (a, b) => a ^ b]],
  ["&", [3, (a, b) => a & b]],
  ["<<", [4, (a, b) => a << b]],
  [">>", [4, (a, b) => a >> b]],
  ["+", [5, (a, b) => a + b]],
  ["-", [5, (a, b) => a - b]],
  ["*", [6, (a, b) => a * b]],
  ["/", [6, (a, b) => a / b]],
  ["%", [6, (a, b) => a % b]],
]);
const INTEGER = /^(?:(0x[\da-f]{1,16}|0b[01]{1,64}|[1-9]\d{0,19})|(0[0-7]{0,22}))(?:u?l{0,2}|l{1,2}u)$/i;

/** What a constant expression can refer to. */
export interface Scope {
  readonly tokens: Tokens;
  readonly constants: ReadonlyMap<string, number>;
  /** Reads a type's name, for `sizeof`. */
  readTypeSize(): number;
}

/** Reads an integer constant expression, such as an array's length. */
export function readConstant(scope: Scope): number {
  return Number(readOperations(scope, 1));
}

function readOperations(scope: Scope, lowest: number): bigint {
  const { tokens } = scope;
  let left = readOperand(scope);
  for (;;) {
    const operator = OPERATORS.get(tokens.next.text);
    if (!operator || operator[0] < lowest) return left;
    const sign = tokens.take();
    const right = readOperations(scope, operator[0] + 1);
    if (right === 0n && "/%".includes(sign.text)) tokens.fail("this divides by zero.", sign);
    if (sign.text.length === 2 && (right < 0n || right > 63n)) tokens.fail("a shift is by 0 to 63.", sign);
    left = operator[1](left, right);
    if (BigInt.asIntN(65, left) !== left) tokens.fail("the result does not fit in 64 bits.", sign);
  }
}

function readOperand(scope: Scope): bigint {
  const { tokens, constants } = scope;
  return tokens.nested(() => {
    if (tokens.accept("-")) return -readOperand(scope);
    if (tokens.accept("+")) return readOperand(scope);
    if (tokens.accept("~")) return ~readOperand(scope);
    const isSize = tokens.accept("sizeof");
    if (isSize || tokens.next.text === "(") {
      tokens.expect("(");
      const value = isSize ? BigInt(scope.readTypeSize()) : readOperations(scope, 1);
      tokens.expect(")");
      return value;
    }
    const { text } = tokens.next;
    const digits = INTEGER.exec(text);
    const value = digits ? (digits[1] ?? `0o${digits[2]}`) : constants.get(text);
    if (value === undefined) {
      if (!/^[a-z_]/i.test(text)) tokens.expected("an integer");
      return tokens.fail(`${quote(text)} is not an enum constant.${didYouMean(text, constants.keys())}`);
    }
    tokens.take();
    return BigInt(value);
  });
}
