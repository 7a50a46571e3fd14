import { own } from "./engines-three.js";
import { throughServe } from "./serve-level.js";

export const served = throughServe(own);
export { own };
