import { fold } from "@loadout/bundle";
import { type Bytes, checkLimit, onDemand, quote } from "@loadout/common";
import {
  type FramePicture,
  isPicture,
  type KnownPage,
  type ReplacedPicture,
  type SheetLookups,
} from "@loadout/resource";
import type { Attempt } from "../load/attempt.ts";
import { fileError, isTransient } from "../load/fallback.ts";
import { isAbove } from "../stack/layer.ts";
import { answer, type Lookup } from "../stack/lookup.ts";
import { filesAt, type Supplied } from "../stack/resolve.ts";
import type { Stack } from "../stack/stack.ts";
import { RAW } from "../types.ts";
import { mayBeAtlasPart } from "./atlas-names.ts";
import { type FrameOffer, type FrameQuery, frameOffers, isHiddenBy, picturePacks } from "./frame-offers.ts";

const loadAtlases = onDemand(() => import("./atlases.ts"));

type Survey = NonNullable<Lookup["survey"]>;

const idOf = ({ supplier, file }: Supplied): string =>
  `${supplier.bundle.id} ${supplier.revisions?.get(file.folded)} ${file.path}\0`;

// A survey is kept with its resource. These are made outside the class, so that they do not keep the load alive.

function surveyOfFrames(query: FrameQuery, picture: Lookup): Survey {
  return (stack) => {
    const offers = frameOffers(stack, query);
    const whole = offers.length > 0 && answer(picture, stack)?.whole;
    return whole ? offers.map((offer) => `${isHiddenBy(offer, whole)} ${idOf(offer)}`).join("") : "";
  };
}

function surveyOfReplaced(picture: Lookup, data: Lookup): Survey {
  return (stack) => findReplaced(stack, picture, data)?.map(idOf).join("") ?? "";
}

function surveyOfAtlasPart(path: string): Survey {
  return (stack) => String(mayChange(stack, path));
}

/** A page's picture and the one that it replaced, if it comes from above the page's data. */
function findReplaced(stack: Stack, picture: Lookup, data: Lookup): [Supplied, Supplied] | undefined {
  const [winner, madeFor] = [answer(picture, stack)?.whole, answer(data, stack)?.whole];
  // A grid is on the manifest line of the picture's owner.
  const dataLayer = data === picture ? picture.from && stack.layerOf(picture.from.bundle) : madeFor?.supplier;
  if (!winner || !dataLayer || !isAbove(winner.supplier, dataLayer)) return undefined;
  const original = filesAt(stack, picture.name).find(({ supplier }) => !isAbove(supplier, dataLayer));
  return original && [winner, original];
}

function mayChange(stack: Stack, path: string): boolean {
  return (
    picturePacks(stack).size > 0 &&
    filesAt(stack, path).some(({ supplier, file }) => mayBeAtlasPart(supplier.catalog, file))
  );
}

/** Answers one load's questions about sheets, and records each as a look-up. */
export class StackSheets implements SheetLookups {
  readonly #attempt: Attempt;
  readonly #stack: Stack;
  /** For a file that was asked for by path: the bundle whose manifest has the grid of its page. */
  #gridOwner: Lookup["from"];

  constructor(attempt: Attempt) {
    this.#attempt = attempt;
    this.#stack = attempt.load.stack;
  }

  #record(survey: Survey): void {
    this.#attempt.look({ type: RAW, name: "", survey });
  }

  /** A loader may know a picture by a mod's path, which can have another extension than the game's. */
  #lookupOf(path: string): Lookup {
    const { entry, file, owner } = this.#attempt.located;
    const own = owner.catalog.files.get(path) ?? owner.catalog.substituteFor(fold(path));
    const isExact = this.#stack.types.isByPath(this.#attempt.load.cached.type);
    return this.#attempt.pathLookup(RAW, path === file.path ? entry.path : (!isExact && own?.path) || path)!;
  }

  findFrames(
    imagePath: string,
    folders: FrameQuery["folders"],
    frames: FrameQuery["frames"],
  ): FramePicture[] {
    const picture = this.#lookupOf(imagePath);
    const query = { imagePath: picture.name, folders, frames, excluded: picture.excluded };
    this.#record(surveyOfFrames(query, picture));
    const offers = frameOffers(this.#stack, query);
    const whole = offers.length > 0 && answer(picture, this.#stack)?.whole;
    if (!whole) return [];
    this.#attempt.frames = (this.#attempt.frames ?? []).concat(offers);
    return offers.filter((offer) => !isHiddenBy(offer, whole)).map((offer) => this.#pictureOf(offer));
  }

  /** Its mod is not noted as used: a bad picture is left out alone, and a good one is no reason for blame. */
  #pictureOf(offer: FrameOffer): FramePicture {
    const attempt = this.#attempt;
    const { limits, modLimits } = attempt.load.loads.settings;
    return {
      frame: offer.frame,
      read: () => this.#read(offer),
      checkSize: (size) =>
        checkLimit(offer.supplier.fallback ? modLimits : limits, "resourceBytes", size, "decoded"),
      accept() {
        offer.isUsed = true;
      },
      refuse(thrown) {
        const error = fileError(offer, `cannot replace the frame ${quote(offer.frame)}: `, thrown);
        if (isTransient(error)) throw error;
        attempt.refuse(error);
      },
    };
  }

  async #read(found: Supplied): Promise<Bytes> {
    return this.#attempt.readFile(found);
  }

  findReplaced(imagePath: string, dataPath: string | undefined): ReplacedPicture | undefined {
    const own = this.#lookupOf(imagePath);
    const picture = dataPath === undefined ? { ...own, from: own.from ?? this.#gridOwner } : own;
    const data = dataPath === undefined ? picture : this.#lookupOf(dataPath);
    this.#record(surveyOfReplaced(picture, data));
    const found = findReplaced(this.#stack, picture, data);
    return found && { read: () => this.#read(found[1]), blame: (reason) => fileError(found[0], "", reason) };
  }

  async findPages(): Promise<readonly KnownPage[]> {
    const { path } = this.#attempt.located.entry;
    const { excluded } = this.#lookupOf(path);
    this.#record(surveyOfAtlasPart(path));
    if (!mayChange(this.#stack, path)) return [];
    const { pagesWith } = await loadAtlases();
    const pages = await pagesWith(this.#stack, path, excluded, this.#attempt.load.loads.settings);
    if (isPicture(path) && pages[0]) this.#gridOwner = { kind: "path", bundle: pages[0].layer.bundle };
    return pages;
  }
}
