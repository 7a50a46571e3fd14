// i16 version, i16 object format, u16 count, scripts. Five types of record may go on with fragments.
import { quote } from "@loadout/common";
import { badValue, damaged, locate } from "../problems.ts";
import { readItems, type Step, sequence, shape, sizedList, sizedText, step } from "./sequence.ts";
import * as values from "./values.ts";

/** A record or, if `alias` is not -1, an alias of that quest. */
export interface ScriptObject {
  formId: number;
  alias: number;
  unused?: number;
}

interface PropertyValues {
  none: null;
  object: ScriptObject;
  string: string;
  int: number;
  float: number;
  bool: boolean;
  "object[]": ScriptObject[];
  "string[]": string[];
  "int[]": number[];
  "float[]": number[];
  "bool[]": boolean[];
}

/** A property of a script. Its `status` is 1 when edited and 3 when removed. */
export type ScriptProperty = {
  [Type in keyof PropertyValues]: { name: string; type: Type; status: number; value: PropertyValues[Type] };
}[keyof PropertyValues];

/** An attached script. Its `status` is 0 when local; 1 means inherited and 2 removed. */
export interface Script {
  name: string;
  status: number;
  properties: ScriptProperty[];
}

/** A function that runs at some point of a dialogue line, package, scene, perk or quest. */
export interface Fragment {
  unknown: number;
  script: string;
  function: string;
  /** In a perk: the entry. In a quest: the stage. */
  index?: number;
  /** In a perk or quest. */
  unknown16?: number;
  /** In a quest. */
  logEntry?: number;
}

/** The scripts of a record, or of a quest's alias. */
export interface Scripts {
  /** 5 in Skyrim and SE. */
  version: number;
  /** 2 in Skyrim and SE. */
  objectFormat: number;
  scripts: Script[];
}

/** The fragments of an INFO, PACK, SCEN, PERK or QUST record. */
export interface Fragments {
  /** 2 in Skyrim and SE. */
  version: number;
  fileName: string;
  items: Fragment[];
  /** In INFO, PACK and SCEN: 1 begin, 2 end, 4 change. There is one item for each bit. */
  flags?: number;
  /** In SCEN. */
  phases?: { flags: number; phase: number; unknown8: number; unknown16: number; fragment: Fragment }[];
  /** In QUST. */
  aliases?: (Scripts & { object: ScriptObject })[];
}

/** What a `VMAD` subrecord holds. */
export interface Vmad extends Scripts {
  fragments?: Fragments;
}

const [u8, i8, u16, i16, u32, i32, f32] = [
  step(values.u8),
  step(values.i8),
  step(values.u16),
  step(values.i16),
  step(values.u32),
  step(values.i32),
  step(values.f32),
];
const word = sizedText(u16);
const bool: Step<boolean> = {
  read: (from) => u8.read(from) !== 0,
  write: (to, on) => u8.write(to, Number(on)),
};
const nothing = <T>(value: T): Step<T> => ({ read: () => value, write() {} });

function objectIn(format: 1 | 2): Step<ScriptObject> {
  const layout = shape<Required<ScriptObject>>(
    format === 1 ? { formId: u32, alias: i16, unused: u16 } : { unused: u16, alias: i16, formId: u32 },
  );
  return {
    read(from) {
      const { formId, alias, unused } = layout.read(from);
      return unused ? { formId, alias, unused } : { formId, alias };
    },
    write: (to, { alias = -1, unused = 0, ...rest }) => layout.write(to, { ...rest, alias, unused }),
  };
}
const objects = [objectIn(1), objectIn(2)];
const objectOf = ({ objectFormat }: Pick<Scripts, "objectFormat">): Step<ScriptObject> =>
  objects[objectFormat === 1 ? 0 : 1]!;

function scriptList(object: Step<ScriptObject>, hasStatus: boolean): Step<Script[]> {
  const simple: [string, Step<unknown>][] = Object.entries({
    object,
    string: word,
    int: i32,
    float: f32,
    bool,
  });
  const types = [
    { code: 0, type: "none", value: nothing<unknown>(null) },
    ...simple.map(([type, value], i) => ({ code: 1 + i, type, value })),
    ...simple.map(([type, value], i) => ({ code: 11 + i, type: `${type}[]`, value: sizedList(u32, value) })),
  ];
  const status = hasStatus ? u8 : nothing(1);
  const property: Step<ScriptProperty> = {
    read(from) {
      const [name, code] = [word.read(from), u8.read(from)];
      const known = types.find((type) => type.code === code);
      if (!known) throw damaged(`the script property ${quote(name)} has the unknown type ${code}`);
      return {
        name,
        type: known.type,
        status: status.read(from),
        value: known.value.read(from),
      } as ScriptProperty;
    },
    write(to, given) {
      try {
        const known = types.find(({ type }) => type === given.type);
        if (!known) throw badValue(`its type must be one of ${types.map(({ type }) => type).join(", ")}`);
        word.write(to, given.name);
        u8.write(to, known.code);
        status.write(to, given.status ?? 1);
        (known.value as Step<unknown>).write(to, given.value);
      } catch (error) {
        throw locate(error, String(given.name));
      }
    },
  };
  return sizedList(u16, shape<Script>({ name: word, status: u8, properties: sizedList(u16, property) }));
}
const scriptLists = new Map(
  objects.map((object) => [object, [scriptList(object, false), scriptList(object, true)]]),
);

const versions = shape({ version: i16, objectFormat: i16 });
const scriptsOf = (head: Omit<Scripts, "scripts">): Step<Script[]> =>
  scriptLists.get(objectOf(head))![head.version < 4 ? 0 : 1]!;
const scripts: Step<Scripts> = {
  read(from) {
    const head = versions.read(from);
    return { ...head, scripts: scriptsOf(head).read(from) };
  },
  write(to, { version = 5, objectFormat = 2, scripts: list }) {
    versions.write(to, { version, objectFormat });
    scriptsOf({ version, objectFormat }).write(to, list);
  },
};

const call = { unknown: i8, script: word, function: word };
const fragment = shape(call);
const perkFragments = shape({
  version: u8,
  fileName: word,
  items: sizedList(u16, shape({ index: u16, unknown16: i16, ...call })),
});
const stageFragment: Step<Fragment> = shape({ index: u16, unknown16: i16, logEntry: i32, ...call });
const phases = sizedList(u16, shape({ flags: u8, phase: u8, unknown8: u8, unknown16: u16, fragment }));

const bitsIn = (flags: number): number => flags.toString(2).replaceAll("0", "").length;
const flaggedHead = shape({ version: u8, flags: u8, fileName: word });
const flaggedFragments: Step<Fragments> = {
  read(from) {
    const head = flaggedHead.read(from);
    const items = readItems(from, bitsIn(head.flags), fragment);
    return from.context.type === "SCEN" ? { ...head, items, phases: phases.read(from) } : { ...head, items };
  },
  write(to, { version, flags = 0, fileName, items, ...rest }) {
    if (bitsIn(flags) !== items.length) throw badValue("fragments need one item for each bit of their flags");
    flaggedHead.write(to, { version, flags, fileName });
    for (const item of items) fragment.write(to, item);
    if (to.context.type === "SCEN") phases.write(to, rest.phases ?? []);
  },
};

const questHead = shape({ version: u8, count: u16, fileName: word });
function questFragments(object: Step<ScriptObject>): Step<Fragments> {
  const aliases = sizedList<Scripts & { object: ScriptObject }>(u16, {
    read: (from) => ({ object: object.read(from), ...scripts.read(from) }),
    write(to, alias) {
      object.write(to, alias.object);
      scripts.write(to, alias);
    },
  });
  return {
    read(from) {
      const { count, ...head } = questHead.read(from);
      return { ...head, items: readItems(from, count, stageFragment), aliases: aliases.read(from) };
    },
    write(to, { version, fileName, items, ...rest }) {
      questHead.write(to, { version, count: items.length, fileName });
      for (const item of items) stageFragment.write(to, item);
      aliases.write(to, rest.aliases ?? []);
    },
  };
}

function fragmentsOf(type: string, head: Scripts): Step<Fragments> | undefined {
  if (type === "QUST") return questFragments(objectOf(head));
  if (type === "PERK") return perkFragments;
  return ["INFO", "PACK", "SCEN"].includes(type) ? flaggedFragments : undefined;
}

/** Skyrim's attached scripts, with the fragments of INFO, PACK, SCEN, PERK and QUST records. */
export const vmad: values.Value<Vmad> = sequence<Vmad>(
  {
    read(from) {
      const head = scripts.read(from);
      const fragments = from.left > 0 && fragmentsOf(from.context.type, head)?.read(from);
      return fragments ? { ...head, fragments } : head;
    },
    write(to, value) {
      values.checkKeys(value as unknown, ["version", "objectFormat", "scripts", "fragments"]);
      scripts.write(to, value);
      if (!value.fragments) return;
      const layout = fragmentsOf(to.context.type, value);
      if (!layout) throw badValue(`a ${to.context.type} record cannot have fragments`);
      layout.write(to, value.fragments);
    },
  },
  () => ({ version: 5, objectFormat: 2, scripts: [] }),
);
