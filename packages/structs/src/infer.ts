// Reads a plain member list at the type level. Anything richer becomes `Unknown`.

type Unknown = Record<string, unknown>;

type Replace<
  S extends string,
  From extends string,
  To extends string,
  Done extends string = "",
> = S extends `${infer Head}${From}${infer Tail}`
  ? Replace<Tail, From, To, `${Done}${Head}${To}`>
  : `${Done}${S}`;

type WithoutComments<S extends string, Done extends string = ""> = S extends `${infer Head}/${infer Tail}`
  ? Tail extends `/${string}`
    ? WithoutComments<Tail extends `${string}\n${infer Rest}` ? Rest : "", `${Done}${Head} `>
    : Tail extends `*${string}*/${infer Rest}`
      ? WithoutComments<Rest, `${Done}${Head} `>
      : WithoutComments<Tail, `${Done}${Head}/`>
  : `${Done}${S}`;

type Trim<S extends string> = S extends ` ${infer Rest}` | `${infer Rest} ` ? Trim<Rest> : S;
type Spaced<S extends string> = Replace<Replace<Replace<S, "\n", " ">, "\t", " ">, "\r", " ">;

type Wide = "long" | `${"u" | ""}int${"64" | "ptr"}_t` | "size_t" | "ssize_t" | "ptrdiff_t";
type Narrow =
  | "signed"
  | "unsigned"
  | "char"
  | "short"
  | "int"
  | "float"
  | "double"
  | "wchar_t"
  | `${"u" | ""}int${8 | 16 | 32}_t`;
type Word = Wide | Narrow | "bool" | "_Bool" | "const" | "volatile";

type Scalar<Words> = [Words & Wide] extends [never]
  ? [Words & ("bool" | "_Bool")] extends [never]
    ? number
    : boolean
  : bigint;

type Row<Words> = "uint8_t" extends Words
  ? Uint8Array
  : "char" extends Words
    ? "signed" extends Words
      ? number[]
      : string
    : Scalar<Words>[];

type Rows<Words, Rest extends string> = Rest extends `${string}[${infer Inner}`
  ? Rows<Words, Inner>[]
  : Row<Words>;

type Declarator<Words, S extends string> = S extends `${infer Name}[${infer Rest}`
  ? [Trim<Name>, Rows<Words, Rest>]
  : [Trim<S extends `${infer Name}:${string}` ? Name : S>, Scalar<Words>];

type Declarators<Words, S extends string, Done = never> = S extends `${infer Head},${infer Tail}`
  ? Declarators<Words, Tail, Done | Declarator<Words, Head>>
  : Done | Declarator<Words, S>;

/** The `[name, type]` pairs of one declaration, or `"rich"`. */
type Declaration<S extends string, Words = never> = S extends ""
  ? never
  : S extends `${infer Head extends Word} ${infer Tail}`
    ? Declaration<Trim<Tail>, Words | Head>
    : [Exclude<Words, "const" | "volatile">] extends [never]
      ? "rich"
      : Declarators<Words, S>;

type Members<S extends string, Done = never> = S extends `${infer Head};${infer Tail}`
  ? Members<Tail, Done | Declaration<Trim<Spaced<Head>>>>
  : Done | Declaration<Trim<Spaced<S>>>;

type ToObject<Pairs> = [Pairs] extends [[string, unknown]]
  ? { [Pair in Pairs as Exclude<Pair[0], "">]: Pair[1] }
  : Unknown;

/** The value of a plain member list, such as `{ x: number }` for `"float x;"`. */
export type InferMembers<Declared extends string> = string extends Declared
  ? Unknown
  : WithoutComments<Declared> extends infer Plain extends string
    ? Plain extends `${string}${"{" | "#" | "__attribute__"}${string}`
      ? Unknown
      : ToObject<Members<Plain>>
    : never;

/** What can be encoded as a `Value`: any key may be missing, and a 64-bit member also takes a number. */
export type StructInput<Value> = Value extends bigint
  ? bigint | number
  : Value extends Uint8Array
    ? Uint8Array | readonly number[]
    : Value extends readonly (infer Element)[]
      ? ArrayLike<StructInput<Element>> & object
      : Value extends object
        ? { readonly [Key in keyof Value]?: StructInput<Value[Key]> } | (ArrayBufferView & ArrayLike<number>)
        : Value;
