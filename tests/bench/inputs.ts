// Synthetic inputs, from seeds.
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { seeded } from "../support/random.ts";

/** For each question in turn, whether each run passes it. Skill has sd 1, and difficulty sd 2. */
function results(runs, seed) {
  const random = seeded(seed);
  const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  const skills = Array.from({ length: runs }, normal);
  return () => {
    const difficulty = 2 * normal();
    return skills.map((skill) => Number(random() < 1 / (1 + Math.exp(difficulty - skill))));
  };
}

/** A wide table. */
export function boardOf(runs, questions, seed) {
  const next = results(runs, seed);
  const names = Array.from({ length: runs }, (_, run) => `model-${seed}-${run}`);
  const rows = Array.from({ length: questions }, (_, id) => [`q${id}`, ...next()]);
  return [["id", ...names], ...rows].join("\n");
}

function write(path, count, header, part) {
  mkdirSync(dirname(path), { recursive: true });
  let pending = header;
  for (let i = 0; i < count; i++) {
    pending += part(i);
    if (pending.length < 1e6 && i < count - 1) continue;
    appendFileSync(path, pending);
    pending = "";
  }
  return path;
}

/** A long table. With `coins`, every answer is the toss of one. */
export function writeTable(path, runs, questions, coins = false) {
  const random = seeded(2);
  const next = coins
    ? () => Array.from({ length: runs }, () => Math.round(random()))
    : results(runs, 1);
  return write(path, questions, "question_id,model,score\n", (question) => {
    const id = `q${String(question).padStart(6, "0")}`;
    return next()
      .map((score, run) => `${id},model-${run},${score}\n`)
      .join("");
  });
}

const WORDS = ["the", "answer", "is", "because", '"so"', "naïve", "12.5", "step\n"];
const words = (random, count) =>
  Array.from({ length: count }, () => WORDS[Math.floor(8 * random())]).join(" ");

/** lm-eval's samples, of about 2.9 kB each. Every run has the same documents. */
export function writeLog(folder, questions, seed) {
  const [shared, own] = [seeded(99), seeded(seed)];
  const path = `${folder}/samples_bench_2026-01-01T00-00-00.000000.jsonl`;
  return write(path, questions, "", (id) => {
    const question = words(shared, 120);
    const passed = own() < 0.7;
    const row = {
      doc_id: id,
      doc: { question },
      target: "12.5",
      arguments: { gen_args_0: { arg_0: question, arg_1: { until: ["\n\n"] } } },
      resps: [[words(own, 200)]],
      filtered_resps: [passed ? "12.5" : "0"],
      filter: "none",
      metrics: ["exact_match"],
      exact_match: Number(passed),
    };
    return `${JSON.stringify(row)}\n`;
  });
}

/** The rows of a table in a random order. */
export function shuffleRows(path) {
  const [header, ...rows] = readFileSync(path, "utf8").trimEnd().split("\n");
  const random = seeded(3);
  for (let at = 1; at < rows.length; at++) {
    const other = Math.floor(random() * (at + 1));
    [rows[at], rows[other]] = [rows[other], rows[at]];
  }
  writeFileSync(path, `${header}\n${rows.join("\n")}\n`);
  return path;
}

/** A long table of scores from 0 to 1, with three decimals. */
export function writeGraded(path, runs, questions) {
  const random = seeded(4);
  const noise = (sd) => sd * Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  const skills = Array.from({ length: runs }, () => 0.5 + noise(0.02));
  return write(path, questions, "question_id,model,score\n", (question) => {
    const ease = noise(0.15);
    const score = (skill) =>
      Math.round(1000 * Math.min(1, Math.max(0, skill + ease + noise(0.15)))) / 1000;
    return skills
      .map((skill, run) => `q${String(question).padStart(6, "0")},model-${run},${score(skill)}\n`)
      .join("");
  });
}

/** A long table whose ids restart in each benchmark. */
export function writeSuite(path, runs, benchmarks, questions) {
  const next = results(runs, 5);
  return write(path, benchmarks * questions, "model,benchmark,question_id,score\n", (at) =>
    next()
      .map(
        (score, run) =>
          `model-${run},bench-${Math.floor(at / questions)},${at % questions},${score}\n`,
      )
      .join(""),
  );
}

/** About three to a question, whose ids come in no order. */
export function writeBattles(path, runs, battles) {
  const random = seeded(6);
  const pick = (count) => Math.floor(count * random());
  return write(path, battles, "question_id,model_a,model_b,winner\n", () => {
    const a = pick(runs);
    const b = (a + 1 + pick(runs - 1)) % runs;
    const winner = random() < 1 / (1 + Math.exp((3 * (b - a)) / runs)) ? "model_a" : "model_b";
    return `q${pick(battles / 3)},model-${a},model-${b},${random() < 0.15 ? "tie" : winner}\n`;
  });
}

/** A long table of two runs, whose rows each hold a question of 3 kB and a response of 16 kB. */
export function writeLongTexts(path, questions) {
  const random = seeded(7);
  const next = results(2, 7);
  const cell = (count) => `"${words(random, count).replaceAll('"', '""')}"`;
  return write(path, questions, "question_id,model,question,response,score\n", (id) => {
    const question = cell(500);
    return next()
      .map((score, run) => `q${id},model-${run},${question},${cell(3000)},${score}\n`)
      .join("");
  });
}

/** A column for each run. */
export function writeWide(path, runs, questions) {
  const next = results(runs, 8);
  const names = Array.from({ length: runs }, (_, run) => `model-${run}`);
  return write(path, questions, `id,${names}\n`, (id) => `q${id},${next()}\n`);
}

/** Counts that are close together and of unequal sizes, on which Fisher's test has most to do. */
export function writeTotals(path, runs, questions) {
  const random = seeded(9);
  return write(path, runs, "model,passed,total\n", (run) => {
    const total = Math.round(questions * (0.9 + 0.2 * random()));
    return `model-${run},${Math.round(total * (0.6 + 0.1 * random()))},${total}\n`;
  });
}

/** A run that passes every question. */
export const writePasses = (path, questions) =>
  write(path, questions, "id,score\n", (id) => `q${id},1\n`);

/** In members of 16 MB, so that its end does not give its size away. */
export function writeGzip(path, gigabytes) {
  const member = gzipSync(Buffer.alloc(2 ** 24, "q1,1\n"));
  writeFileSync(path, Buffer.concat(Array(Math.ceil(64 * gigabytes)).fill(member)));
  return path;
}

/** One run with a column for each of ten metrics: passes, grades, dollars and milliseconds. */
export function writeMetrics(path, questions, seed) {
  const [shared, own] = [seeded(5), seeded(seed)];
  const header =
    "id,correct,exact_match,faithfulness,relevance,precision,recall,f1,coherence,cost_usd,latency_ms\n";
  return write(path, questions, header, (id) => {
    const ease = shared();
    const grade = () => ((ease + own()) / 2).toFixed(3);
    const pass = () => Number(grade() > 0.4);
    const grades = Array.from({ length: 6 }, grade);
    const cells = [
      pass(),
      pass(),
      ...grades,
      (0.004 * own() + 0.001).toFixed(5),
      Math.round(600 / (0.1 + own())),
    ];
    return `q${id},${cells}\n`;
  });
}

/** One run, with twenty columns that describe its questions: words, whole numbers and fractions. */
export function writeTraits(path, questions, seed) {
  const [shared, own] = [seeded(6), seeded(seed)];
  const names = Array.from({ length: 20 }, (_, at) => `trait_${String.fromCharCode(97 + at)}`);
  return write(path, questions, `id,${names},correct\n`, (id) => {
    const traits = names.map((_, at) => {
      const draw = shared();
      return [`kind ${Math.floor(12 * draw)}`, Math.floor(5000 * draw), draw.toFixed(3)][at % 3];
    });
    return `q${id},${traits},${Number(own() < 0.7)}\n`;
  });
}
