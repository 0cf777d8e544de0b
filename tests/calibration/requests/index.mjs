// Every study, under the heading of the manual's table for it.
import { loadCore } from "../../../scripts/core.mjs";
import { FIXED } from "./fixed.mjs";
import { JUDGE_CHECKS } from "./judges.mjs";
import { measureStudy } from "./study.mjs";
import { WHERE_AND_WHEN } from "./where-and-when.mjs";

export const FAMILIES = {
  "Slices and series": WHERE_AND_WHEN,
  "Judges and labels": JUDGE_CHECKS,
  "Alarms and parts": FIXED,
};

/**
 * Measures one study in `every`. A study's seed is its place in its family.
 * @param {import("./study.mjs").Study[]} studies
 */
export async function measureStudies(studies, every = 1, draws = 500) {
  const ask = await loadCore();
  return studies.flatMap((study, place) =>
    place % every === 0 ? measureStudy(study, ask, place, draws) : [],
  );
}
