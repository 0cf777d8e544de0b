// What `--json` prints and the page saves. The JSON Schemas are made from these, one for each.

import type { Agreement } from "./agreement-results.ts";
import type { Problem } from "./finding.ts";
import type { PartPlan } from "./fixed-results.ts";
import type { AlarmGate, EarlyGate, Gate, GateOrder, History, PolicyGate } from "./gate-results.ts";
import type { ComparisonOfMetrics, SummaryOfMetrics } from "./metrics-results.ts";
import type { Plan } from "./plan-results.ts";
import type { Comparison, Imported, Leaderboard, Readings, Summary } from "./results.ts";
import type { Suite } from "./suite-results.ts";
import type { Note } from "./view.ts";

export interface Printed {
  plan: Plan | PartPlan;
  summary: Summary | SummaryOfMetrics;
  comparison: Comparison | ComparisonOfMetrics;
  suite: Suite;
  leaderboard: Leaderboard;
  gate: Gate | EarlyGate | GateOrder | PolicyGate | AlarmGate;
  agreement: Agreement;
  history: History;
  import: Imported;
  read: Readings;
  error: { error: Omit<Problem, "text">; notes: Note[] };
}
