import { signatureText } from "../container/bytes.ts";
import { FILE, Header } from "../container/scan.ts";
import type { Plugin } from "./plugin.ts";
import { PluginRecord } from "./record.ts";
import type { Source } from "./source.ts";

/** A group of records. A record's children are in the group that follows it. */
export interface PluginGroup {
  /** 0 for a top-level group; 1 to 10 for worlds, blocks, cells and topics. */
  readonly groupType: number;
  /** A top-level group's record signature. For the others, a u32: a FormID, block number or grid cell. */
  readonly label: string | number;
  readonly parent: PluginGroup | undefined;
  /** The records and groups directly inside it, in order. */
  children(): (PluginRecord | PluginGroup)[];
}

/** Gives each node one public object, made when it is first asked for. */
export class Handles {
  readonly #plugin: Plugin;
  readonly #source: Source;
  readonly #records: (PluginRecord | undefined)[] = [];
  readonly #groups = new Map<number, PluginGroup>();
  readonly #groupNodes = new Map<PluginGroup, number>();

  constructor(plugin: Plugin, source: Source) {
    this.#plugin = plugin;
    this.#source = source;
  }

  record(node: number): PluginRecord {
    this.#records[node] ??= new PluginRecord(this.#plugin, this.#source, node);
    return this.#records[node];
  }

  group(node: number): PluginGroup {
    const known = this.#groups.get(node);
    if (known) return known;
    const { tree } = this.#source;
    const [groupType, label] = [tree.word(node, Header.groupType), tree.word(node, Header.label)];
    const group: PluginGroup = {
      groupType,
      label: groupType === 0 ? signatureText(label) : label,
      parent: this.parent(node),
      children: () =>
        tree.children(node).map((child) => (tree.isGroup(child) ? this.group(child) : this.record(child))),
    };
    this.#groups.set(node, group);
    this.#groupNodes.set(group, node);
    return group;
  }

  parent(node: number): PluginGroup | undefined {
    const parent = this.#source.tree.parent(node);
    return parent === FILE ? undefined : this.group(parent);
  }

  /** The node of a group, if it is one of this plugin's. */
  nodeOf(group: PluginGroup): number | undefined {
    return this.#groupNodes.get(group);
  }
}
