import { expect } from "vitest";

/** For `toMatchObject`: this value, but for rounding, in which builds of the core may differ. */
export const roughly = (value) =>
  JSON.parse(JSON.stringify(value), (_, it) =>
    typeof it === "number" ? expect.closeTo(it, 9) : it,
  );
