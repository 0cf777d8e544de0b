// Every study, under the heading of the manual's table for it.
import { FIXED } from "./fixed.mjs";
import { JUDGE_CHECKS } from "./judges.mjs";
import { WHERE_AND_WHEN } from "./where-and-when.mjs";

export const STUDIES = {
  "Slices and series": WHERE_AND_WHEN,
  "Judges and labels": JUDGE_CHECKS,
  "Alarms and parts": FIXED,
};
