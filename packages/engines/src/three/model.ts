import {
  Group,
  type InstancedMesh,
  type Mesh,
  type Object3D,
  type Object3DEventMap,
  type SkinnedMesh,
} from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import type { View } from "../views.ts";
import { WeakList } from "../weak-list.ts";
import type { ModelResource } from "./model-loader.ts";

/** The events of a `Model`. */
export interface ModelEvents extends Object3DEventMap {
  /** A mod changed it. With `rebuilt`, the objects inside it are new ones, and animations must start again. */
  change: { readonly rebuilt: boolean };
}

/** One copy of a glTF scene, with the file's `animations`. `clone()` gives another that follows the mods too. */
export type Model = Group<ModelEvents>;

type Node = Object3D &
  Partial<Pick<SkinnedMesh, "geometry" | "material" | "skeleton" | "morphTargetDictionary">>;

function nodesOf(root: Object3D): Node[] {
  const nodes: Node[] = [];
  root.traverse((node) => nodes.push(node));
  return nodes;
}

/** All of a node but its geometry and material. Lights, cameras and instances have more, so none is like another. */
function outlineOf(node: Node): string | undefined {
  if (!/^(Object3D|Group|Bone|(Skinned)?Mesh)$/.test(node.type) || "instanceMatrix" in node) return undefined;
  const { type, name, matrix, children, userData, skeleton, morphTargetDictionary } = node;
  const skin = skeleton && [skeleton.bones.map((bone) => bone.name), skeleton.boneInverses];
  return JSON.stringify([type, name, matrix, children.length, userData, skin, morphTargetDictionary]);
}

function haveOneOutline(a: Node[], b: Node[]): boolean {
  return a.length === b.length && a.every((node, i) => (outlineOf(node) ?? 0) === outlineOf(b[i]!));
}

class Copy extends Group<ModelEvents> {
  readonly #view: ModelView;
  /** In the order of the original's. The game may have added or moved some since. */
  #nodes: Node[] = [];

  constructor(view: ModelView) {
    super();
    this.#view = view;
  }

  override clone(): this {
    return this.#view.makeCopy().copy(this, false) as this;
  }

  rebuild(scene: Object3D | undefined): void {
    for (const node of this.#nodes) {
      node.skeleton?.dispose();
      if ("instanceMatrix" in node) (node as InstancedMesh).dispose();
    }
    this.#nodes[0]?.removeFromParent();
    this.#nodes = scene ? nodesOf(clone(scene)) : [];
    if (scene) this.add(this.#nodes[0]!);
  }

  /** Keeps the objects, and with them running animations and whatever the game has set or replaced. */
  reskin(before: Node[], after: Node[]): void {
    for (const [i, node] of this.#nodes.entries()) {
      const [from, to] = [before[i] as Mesh, after[i] as Mesh];
      if (!from.geometry) continue;
      if (node.geometry === from.geometry) node.geometry = to.geometry;
      if (node.material === from.material) node.material = to.material;
      // A skinned mesh keeps bounds of its own.
      if (node.skeleton) Object.assign(node, { boundingBox: null, boundingSphere: null });
    }
  }
}

/** All the copies of one name's model. */
export class ModelView implements View<ModelResource> {
  readonly #copies = new WeakList<Copy>();
  #shown: ModelResource | undefined;

  makeCopy(): Model {
    const copy = new Copy(this);
    copy.name = this.#shown?.name ?? "";
    copy.animations = this.#shown?.data.animations ?? [];
    copy.rebuild(this.#shown?.data.scene);
    this.#copies.add(copy);
    return copy;
  }

  show(resource: ModelResource): void {
    const { scene, animations } = resource.data;
    const [before, after] = [this.#shown ? nodesOf(this.#shown.data.scene) : [], nodesOf(scene)];
    const rebuilt = !haveOneOutline(before, after);
    const copies = this.#copies.members();
    this.#shown = resource;
    for (const copy of copies) {
      copy.animations = animations;
      if (rebuilt) copy.rebuild(scene);
      else copy.reskin(before, after);
    }
    for (const copy of copies) copy.dispatchEvent({ type: "change", rebuilt });
  }

  free(): void {
    this.#shown = undefined;
    for (const copy of this.#copies.members()) copy.rebuild(undefined);
  }
}
