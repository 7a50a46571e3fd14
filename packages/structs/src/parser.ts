import { didYouMean, quote } from "@loadout/common";
import {
  type Attributes,
  type CType,
  isRecord,
  type Member,
  type RecordType,
  STANDARD_TYPES,
  scalar,
  TYPE_KEYWORDS,
  typeOfKeywords,
} from "./c-types.ts";
import { readConstant, type Scope } from "./constants.ts";
import { layOutArray, layOutRecord, namedMembers } from "./layout.ts";
import { type Token, Tokens } from "./tokens.ts";

const MAX_SIZE = 64 * 2 ** 20;
const MAX_WEIGHT = 2 ** 30;
const MAX_DEPTH = 32;
const QUALIFIERS = new Set(["const", "volatile"]);
const RESERVED = new Set("struct union enum typedef sizeof __attribute__ __proto__".split(" "));

const isName = (text: string): boolean =>
  /^[a-z_]/i.test(text) && !RESERVED.has(text) && !TYPE_KEYWORDS.has(text) && !QUALIFIERS.has(text);

/** The members of a record that is being read, and the keys that they have taken. */
interface Body {
  readonly members: Member[];
  readonly names: Set<string>;
}

/** Reads a member list, or whole C declarations of which the last struct or union counts. */
export function parse(declaration: string): RecordType {
  return new Parser(declaration).readAll();
}

class Parser implements Scope {
  readonly tokens: Tokens;
  readonly constants = new Map<string, number>();
  /** By typedef name, or by keyword and tag, as in `struct item`. */
  readonly #types = new Map(STANDARD_TYPES);
  /** A record with a tag and no member name only declares the tag; one with neither is a member. */
  readonly #tagged = new Set<CType>();
  readonly #outerPacks: (number | undefined)[] = [];
  #pack: number | undefined;

  constructor(declaration: string) {
    this.tokens = new Tokens(declaration);
  }

  readAll(): RecordType {
    const { tokens } = this;
    const start = tokens.next;
    const body: Body = { members: [], names: new Set() };
    let last: RecordType | undefined;
    while (tokens.next.text) {
      if (tokens.accept(";")) continue;
      if (tokens.next.text === "#") {
        this.#readPragma();
        continue;
      }
      const type = tokens.accept("typedef") ? this.#readTypedef() : this.#readMembers(body);
      if (isRecord(type)) last = type;
      if (tokens.next.text) tokens.expect(";");
    }
    if (body.members.length > 0) return this.#checked(layOutRecord("struct", body.members, {}), start);
    return last ?? tokens.expected('a member, as in "float x;", or a struct');
  }

  readTypeSize(): number {
    return this.#readType().size;
  }

  #readPragma(): void {
    const { tokens } = this;
    const start = tokens.take();
    if (!tokens.accept("pragma") || !tokens.accept("pack")) {
      tokens.fail('the only directive is "#pragma pack". For a constant, write "enum { NAME = 1 };".', start);
    }
    tokens.expect("(");
    if (tokens.accept("pop")) {
      if (this.#outerPacks.length === 0) tokens.fail("this pop has no push before it.", start);
      this.#pack = this.#outerPacks.pop();
    } else if (tokens.accept("push")) {
      this.#outerPacks.push(this.#pack);
      if (tokens.accept(",")) this.#pack = this.#readAlignment(16);
    } else this.#pack = tokens.next.text === ")" ? undefined : this.#readAlignment(16);
    tokens.expect(")");
  }

  #readTypedef(): CType {
    const { tokens } = this;
    const base = this.#readType();
    let name: string;
    do {
      name = this.#readName().text;
      const type = this.#readLengths(base);
      // As in LuaJIT, the first meaning of a name stays.
      if (!this.#types.has(name)) this.#types.set(name, type);
    } while (tokens.accept(","));
    if (tokens.next.text === "__attribute__") tokens.fail('put the attribute right after the "}".');
    return this.#types.get(name)!;
  }

  /** Reads one declaration, up to its semicolon, and returns the type that it starts with. */
  #readMembers(body: Body): CType {
    const { tokens } = this;
    const start = tokens.next;
    const shared = this.#readAttributes("member");
    const base = this.#readType();
    this.#readAttributes("member", shared);
    if (tokens.next.text === ";" || !tokens.next.text) {
      if (!/^(struct|union|enum)$/.test(start.text)) tokens.expected("a name");
      if (isRecord(base) && !this.#tagged.has(base)) this.#add(body, { type: base, pack: this.#pack }, start);
      return base;
    }
    do {
      const at = tokens.next;
      const name = at.text === ":" ? undefined : this.#readName().text;
      const type = this.#readLengths(base);
      const bitWidth = tokens.accept(":") ? this.#readBitWidth(type, name) : undefined;
      const attributes = this.#readAttributes("member", { ...shared });
      if (attributes.aligned && bitWidth !== undefined) tokens.fail("a bit-field cannot be aligned.", at);
      this.#add(body, { name, type, bitWidth, pack: this.#pack, ...attributes }, at);
    } while (tokens.accept(","));
    return base;
  }

  #add(body: Body, member: Member, at: Token): void {
    for (const { name } of namedMembers([{ ...member, bitOffset: 0 }])) {
      if (body.names.has(name)) this.tokens.fail(`there are two members named ${quote(name)}.`, at);
      body.names.add(name);
    }
    body.members.push(member);
  }

  #readType(): CType {
    const { tokens } = this;
    this.#skipQualifiers();
    const start = tokens.next;
    const words: string[] = [];
    while (TYPE_KEYWORDS.has(tokens.next.text)) {
      words.push(tokens.take().text);
      this.#skipQualifiers();
    }
    if (words.length > 0) {
      return (
        typeOfKeywords(words) ?? tokens.fail(`${quote(words.join(" "))} is not a supported type.`, start)
      );
    }
    const isTagged = /^(struct|union|enum)$/.test(start.text);
    if (!isTagged && !isName(start.text)) tokens.expected("a type");
    const type = isTagged ? tokens.nested(() => this.#readTagged()) : this.#lookUp(tokens.take().text, start);
    this.#skipQualifiers();
    return type;
  }

  #skipQualifiers(): void {
    while (QUALIFIERS.has(this.tokens.next.text)) this.tokens.take();
  }

  #lookUp(name: string, at: Token): CType {
    const type = this.#types.get(name);
    if (type) return type;
    const hint = didYouMean(name, [...this.#types.keys(), ...TYPE_KEYWORDS]);
    return this.tokens.fail(`${quote(name)} is not a type that has been declared.${hint}`, at);
  }

  #readTagged(): CType {
    const { tokens } = this;
    const start = tokens.take();
    const attributes = this.#readAttributes("type");
    const tag = isName(tokens.next.text) ? `${start.text} ${tokens.take().text}` : undefined;
    if (tag && tokens.next.text !== "{") return this.#lookUp(tag, start);
    tokens.expect("{");
    const type =
      start.text === "enum" ? this.#readEnum(start, attributes) : this.#readRecord(start, attributes);
    if (tag) {
      if (this.#types.has(tag)) tokens.fail(`${quote(tag)} is declared twice.`, start);
      this.#types.set(tag, type);
      this.#tagged.add(type);
    }
    return type;
  }

  #readRecord(start: Token, attributes: Attributes): RecordType {
    const { tokens } = this;
    const body: Body = { members: [], names: new Set() };
    while (!tokens.accept("}")) {
      if (tokens.accept(";")) continue;
      if (!tokens.next.text) tokens.expect("}");
      this.#readMembers(body);
      tokens.expect(";");
    }
    const kind = start.text as RecordType["kind"];
    return this.#checked(layOutRecord(kind, body.members, this.#readAttributes("type", attributes)), start);
  }

  #readEnum(start: Token, attributes: Attributes): CType {
    const { tokens } = this;
    const constants = new Map<string, number>();
    let [value, lowest, highest] = [-1, 0, 0];
    do {
      const name = this.#readName();
      if (this.constants.has(name.text)) tokens.fail(`${quote(name.text)} is declared twice.`, name);
      value = tokens.accept("=") ? readConstant(this) : value + 1;
      [lowest, highest] = [Math.min(lowest, value), Math.max(highest, value)];
      if (lowest < -(2 ** 31) || highest >= 2 ** (lowest < 0 ? 31 : 32)) {
        tokens.fail(`with ${quote(name.text)}, the enum does not fit in 32 bits.`, name);
      }
      constants.set(name.text, value);
      this.constants.set(name.text, value);
    } while (tokens.accept(",") && tokens.next.text !== "}");
    tokens.expect("}");
    if (Object.keys(this.#readAttributes("type", attributes)).length > 0) {
      tokens.fail("an enum takes no attributes. For a smaller member, use uint8_t or a bit-field.", start);
    }
    return scalar(lowest < 0 ? "signed" : "unsigned", 4, { constants });
  }

  #readName(): Token {
    const { tokens } = this;
    if (tokens.next.text === "*")
      tokens.fail('a pointer cannot be stored. Use an array, as in "char name[32]".');
    return isName(tokens.next.text) ? tokens.take() : tokens.expected("a name");
  }

  #readLengths(element: CType): CType {
    const { tokens } = this;
    if (!tokens.accept("[")) return element;
    const start = tokens.next;
    const length = readConstant(this);
    if (length < 1) tokens.fail(`an array needs a length of at least 1, not ${length}.`, start);
    tokens.expect("]");
    const inner = tokens.nested(() => this.#readLengths(element));
    return this.#checked(layOutArray(inner, length), start);
  }

  #readBitWidth(type: CType, name: string | undefined): number {
    const { tokens } = this;
    const start = tokens.next;
    if (!/signed|bool/.test(type.kind)) tokens.fail("only an integer, enum or bool can be a bit-field.");
    const width = readConstant(this);
    const [least, most] = [name ? 1 : 0, type.kind === "bool" ? 1 : type.size * 8];
    if (width < least || width > most)
      tokens.fail(`the width must be ${least} to ${most}, not ${width}.`, start);
    return width;
  }

  #readAttributes(of: "member" | "type", into: Attributes = {}): Attributes {
    const { tokens } = this;
    while (tokens.accept("__attribute__")) {
      tokens.expect("(", "(");
      do {
        if (tokens.accept("packed") || tokens.accept("__packed__")) into.packed = true;
        else if (tokens.accept("aligned") || tokens.accept("__aligned__")) {
          const hasValue = tokens.accept("(");
          const aligned = hasValue ? this.#readAlignment(2 ** 15) : 16;
          // Of several, GCC takes the largest for a member and the last for a type.
          into.aligned = of === "member" ? Math.max(into.aligned ?? 1, aligned) : aligned;
          if (hasValue) tokens.expect(")");
        } else tokens.expected('"packed" or "aligned"');
      } while (tokens.accept(","));
      tokens.expect(")", ")");
    }
    return into;
  }

  #readAlignment(most: number): number {
    const start = this.tokens.next;
    const value = readConstant(this);
    if (value >= 1 && value <= most && (value & (value - 1)) === 0) return value;
    return this.tokens.fail(`an alignment is a power of two up to ${most}, not ${value}.`, start);
  }

  #checked<Type extends CType>(type: Type, at: Token): Type {
    const { tokens } = this;
    if (type.size === 0) tokens.fail("a struct or union needs at least one member.", at);
    if (type.size > MAX_SIZE) tokens.fail(`this takes ${type.size} bytes; the limit is 64 MiB.`, at);
    if (type.weight > MAX_WEIGHT) tokens.fail("this would take more than 1 GiB once decoded.", at);
    if (type.depth > MAX_DEPTH) tokens.fail(`this is nested more than ${MAX_DEPTH} deep.`, at);
    return type;
  }
}
