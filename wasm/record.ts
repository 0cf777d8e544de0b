// The record of how a result was had. The core lists its inputs, and a host hashes them.

/** One that a host has open, or a text that came with the request. */
type ListedInput = { name: string; id: number } | { name: string; text: string };

export interface HashedInput {
  name: string;
  /**
   * Of a file's bytes as they are stored, or of a text's UTF-8, in hexadecimal. Null if they could
   * not be hashed, as when a file has changed since it was read.
   */
  sha256: string | null;
}

/** What someone else needs to check a result. */
export interface ResultRecord {
  /** Of Noisefloor. */
  version: string;
  command: string;
  /** As they were given, with each input's name in its place. */
  runs: { [field: string]: unknown }[];
  /** Those that were given, as flags or in a settings file. */
  options: { [option: string]: unknown };
  /** How each file of scores was read. */
  readings: { name: string; format: string; options: { [option: string]: unknown } }[];
  inputs: HashedInput[];
}

export interface Recorded {
  /** Absent from what earlier releases saved. */
  record?: ResultRecord;
}

type Digest = string | null | Promise<string | null>;

export interface Hasher {
  ofSource(id: number): Digest;
  ofText(text: string): Digest;
}

/** Null if Web Crypto cannot take so many bytes, or is absent, as on a site without HTTPS. */
export async function sha256(content: string | Uint8Array): Promise<string | null> {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  try {
    // It refuses shared memory.
    const own = bytes.buffer instanceof ArrayBuffer ? bytes : new Uint8Array(bytes);
    const digest = await crypto.subtle.digest("SHA-256", own as Uint8Array<ArrayBuffer>);
    return Array.from(new Uint8Array(digest), (it) => it.toString(16).padStart(2, "0")).join("");
  } catch {
    return null;
  }
}

/** The core's answer, with each input of its record hashed. One with no record is left as it is. */
export async function hashed<Found extends object>(answer: Found, hasher: Hasher): Promise<Found> {
  const { record } = answer as { record?: { inputs: ListedInput[] } };
  if (!record) return answer;
  const inputs: HashedInput[] = [];
  // In turn, as a hasher may hold a whole file in memory.
  for (const input of record.inputs) {
    const digest = "id" in input ? hasher.ofSource(input.id) : hasher.ofText(input.text);
    inputs.push({ name: input.name, sha256: await digest });
  }
  return { ...answer, record: { ...record, inputs } };
}

/** A path that starts at a root or a drive, or climbs out of the working folder. */
const OUTSIDE = /^(?:[A-Za-z]:|\.\.)?\//;

/** For each path, as few of its last parts as tell it from the others. */
function shortestEnds(paths: Set<string>): Map<string, string> {
  const ends = new Map<string, string>();
  for (let parts = 1, left = [...paths]; left.length > 0; parts++) {
    const endOf = (path: string): string => path.split("/").slice(-parts).join("/");
    const counts = new Map<string, number>();
    for (const end of left.map(endOf)) counts.set(end, (counts.get(end) ?? 0) + 1);
    for (const path of left) if (counts.get(endOf(path)) === 1) ends.set(path, endOf(path));
    left = left.filter((path) => !ends.has(path));
  }
  return ends;
}

/** For a report, which is passed around: the record says nothing of where its files were kept. */
export function withShortNames(record: ResultRecord): ResultRecord {
  const names = new Set([...record.inputs, ...record.readings].map(({ name }) => name));
  const ends = shortestEnds(names);
  return JSON.parse(JSON.stringify(record), (_, value) =>
    typeof value === "string" && OUTSIDE.test(value) ? (ends.get(value) ?? value) : value,
  );
}
