// A finding in words and figures, as core/report/view.hpp defines it. All of its text is plain.

export interface Choice {
  /** Absent only from what the first release saved. */
  option?: string;
  /** The option, as the command line spells it. */
  flag: string;
  /** Empty for a flag that takes none. */
  value: string;
  label: string;
  /** All that it adds to a command line. Absent from what earlier releases saved. */
  arguments?: string[];
  /** All the options that it sets, by the core's names. Absent from what earlier releases saved. */
  options?: Record<string, string | boolean>;
  /** Each of those as a shell takes it, quoted. Absent from what earlier releases saved. */
  typed?: Record<string, string>;
  /** If it settles a reading: what each run would then score. */
  gives?: { run: string; questions: number | null; mean: number | null }[];
}

/** An option that a message is about. */
export interface Mention {
  option: string;
  /** The shape of one, such as LOW:HIGH, or empty. */
  value: string;
}

export interface Note {
  code: string;
  /** Absent only from what the first release saved. */
  severity?: "routine" | "caveat" | "warning" | "serious";
  message: string;
  options?: Mention[];
  choices?: Choice[];
}

export interface Range {
  low: number;
  high: number;
}

/** An end is null if the data do not bound it, which happens only to a median or a percentile. */
export interface Ends {
  low: number | null;
  high: number | null;
}

export interface Interval extends Ends {
  method: string;
}

/** A table's first rows, abridged. */
export interface Preview {
  columns: string[];
  rows: string[][];
}

export interface Table {
  columns: string[];
  /** "l" or "r" for each column. */
  alignment: string;
  rows: string[][];
  marked_row: number | null;
  /** For each row, if any has some: "b" or a space for each cell. */
  bold?: string[];
}

export interface ForestRow {
  label: string;
  text: string;
  role: "a" | "b" | "headline" | "aside";
  estimate: number;
  interval: Ends | null;
}

export interface Forest {
  axis: string;
  rows: ForestRow[];
  marks_zero: boolean;
  margin: number | null;
  threshold: number | null;
  low_side: string;
  high_side: string;
  /** B is better on the left. */
  is_b_low: boolean;
}

export interface Curve {
  x_axis: string;
  y_axis: string;
  /** A line with no label is left out of the legend. */
  lines: { label: string; role: "headline" | "aside" | "floor" | "pass" | "fail" | "undecided" }[];
  y_range: Range | null;
  y_suffix: string;
  target: number | null;
  threshold: number | null;
  points: { x: number; ys: (number | null)[]; text: string }[];
  marked_point: number | null;
  /** Absent from what earlier releases saved, whose curves did. */
  starts_at_zero?: boolean;
}

export interface Grid {
  axis: string;
  legend: { mark: string; meaning: string }[];
  labels: string[];
  /** A mark for each cell, or a space. */
  rows: string[];
}

export interface Scatter {
  x_axis: string;
  y_axis: string;
  points: {
    label: string;
    text: string;
    role: "headline" | "aside";
    x: number;
    y: number;
    x_interval: Range | null;
    y_interval: Ends | null;
  }[];
}

export interface Section {
  id: string;
  title: string;
  paragraphs: string[];
  table: Table | null;
  ids: string[];
  command: string;
  forest: Forest | null;
  curve: Curve | null;
  grid: Grid | null;
  /** Absent only from what the first release saved. */
  scatter?: Scatter | null;
  /** For each row of its table, what shows that row's own answer. */
  opens?: Choice[];
  folded: boolean;
}

export interface View {
  title: string;
  tone: "a" | "b" | "pass" | "fail" | "neutral";
  /** What happened, what to do, and the test with its figures. The last two may be empty. */
  sentence: string;
  advice: string;
  basis: string;
  /** How the files were read, or empty. Absent from what earlier releases saved. */
  reading?: string;
  /** Advice that rests on resampling, and so may come later than the rest. */
  afterword?: string;
  notes: Note[];
  sections: Section[];
}
