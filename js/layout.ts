export { type ErrorCode, ShapewrightError } from "./error.js";
