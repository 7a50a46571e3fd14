export { element, matcher, setRows, styledShadow } from "./dom.ts";
export { PROBLEM_STYLES, problemList } from "./problems.ts";
export { makeSortable, SORTABLE_STYLES } from "./sortable.ts";
