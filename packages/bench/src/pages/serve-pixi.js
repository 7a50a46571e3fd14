import { own } from "./engines-pixi.js";
import { throughServe } from "./serve-level.js";

export const served = throughServe(own);
export { own };
