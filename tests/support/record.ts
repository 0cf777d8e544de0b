import { createHash } from "node:crypto";

export const sha256 = (content) => createHash("sha256").update(content).digest("hex");

/** What a record should list for these contents, by name. */
export const inputsOf = (contents) =>
  Object.entries(contents).map(([name, content]) => ({ name, sha256: sha256(content) }));

/** For results that were had in different ways, and should be otherwise the same. */
export const withoutRecord = ({ record, ...result }) => result;

/** The findings inside a report that is not packed. */
export const reportIn = (html) =>
  JSON.parse(/id="noisefloor-report">([^<]*)<\/script><\/body>/.exec(html)[1]);
