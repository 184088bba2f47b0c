export { Graph } from "./graph/graph.js";
export type * from "./graph/types.js";
export * from "./layout.js";
export type { ModelLocation } from "./open/open.js";
export type { FileContent, SideFiles } from "./open/source.js";
export type { Dim } from "./shape/dims.js";
export { type NamedDims, Shape, type ShapeLike } from "./shape/shape.js";
