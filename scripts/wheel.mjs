// Builds the page, and then the Python wheel that carries it.
import "./build.mjs";
import { buildWheel } from "./python.mjs";

console.log(buildWheel());
