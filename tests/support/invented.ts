// Synthetic files of the names that pages use without their being in examples/.
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fixtures } from "./cli.ts";

export function invent(cwd) {
  const ids = (count) => Array.from({ length: count }, (_, i) => `django__django-${i + 1}`);
  const resolved = (count) => JSON.stringify({ resolved: ids(count) });
  const trials = ids(30).flatMap((item, i) =>
    ["base", "tuned"].map((model, run) => ({ model, item, passed: (i * (run + 2)) % 5 > 1 })),
  );
  const table = (header, count, row) =>
    [header, ...Array.from({ length: count }, (_, i) => row(i, i >> 1))].join("\n");
  const files = {
    "old.json": resolved(150),
    "new.json": resolved(160),
    "resolved.txt": ids(155).join("\n"),
    "trials.json": JSON.stringify(trials),
    "scores.csv": ["model,item,passed", ...trials.map(Object.values)].join("\n"),
    "experiments/evaluation/verified/first/results/results.json": resolved(140),
    "experiments/evaluation/verified/second/results/results.json": resolved(170),
    "suite.csv": [
      "model,benchmark,item,passed",
      ...["math", "code"].flatMap((name) =>
        Array.from(
          { length: 600 },
          (_, i) => `${i % 2 ? "tuned" : "base"},${name},${i >> 1},${(i >> 1) % 3 > 0}`,
        ),
      ),
    ].join("\n"),
    "card.md":
      "| Benchmark | old | new |\n|--|--|--|\n| GPQA | 79.3 | 84.8 |\n| AIME | 70 | 80 |\n",
    "lm-eval.log":
      "|Tasks|Metric|Value||Stderr|\n|-|-|-|-|-|\n|a|acc_norm|0.7|±|0.01|\n|b|acc|0.6|±|0.01|\n",
    "junit.xml": '<testsuite><testcase name="a"/><testcase name="b"/></testsuite>',
    "totals.csv": "run,accuracy\n1,0.81\n2,0.82\n3,0.84\n",
    "judged.csv": table("model,id,judge,human", 200, (i, id) => [
      `m${i % 2}`,
      id,
      +(id % 3 > 0),
      id % 7 ? "" : id % 2,
    ]),
    "battles.csv": table("model_a,model_b,winner", 90, (i) => [
      `m${i % 3}`,
      `m${(i + 1) % 3}`,
      i % 5 > 1 ? "model_a" : "model_b",
    ]),
    "costs.csv": table("model,id,score,cost", 200, (i, id) => [
      `m${i % 2}`,
      id,
      +(id % 3 > 0),
      2 + (i % 7) / 10,
    ]),
    "predictions.csv": table("model,id,target,prediction", 200, (i, id) => [
      `m${i % 2}`,
      id,
      id % 3 ? "ham" : "spam",
      id % 3 && i % 7 ? "ham" : "spam",
    ]),
    "replies.csv": table("item_id,temp,reply,label", 150, (i) => [
      `i${i}`,
      0.01,
      `reply ${i}`,
      i < 128 ? "Correct Answer" : "Incorrect Answer",
    ]),
    "latency.csv": table("model,id,latency_ms", 400, (i, id) =>
      [
        i % 2 ? "new" : "old",
        `q${id}`,
        i % 2 ? 700 + ((id * 53) % 199) ** 2 / 20 : 800 + ((id * 37) % 199) ** 2 / 40,
      ].map((cell) => (typeof cell === "number" ? Math.round(cell) : cell)),
    ),
    "tries.csv": table("model,id,sample,correct", 960, (i) => {
      const [id, sample] = [i >> 4, i % 8];
      return i & 8
        ? ["tuned", `q${id}`, sample, id % 2]
        : ["base", `q${id}`, sample, +(id % 6 < 5 && (sample + id) % 8 <= id % 3)];
    }),
    "speech.csv": table("model,id,edits,ref_words", 1200, (i, id) => {
      const edits = id % 4 ? [id % 3, 2 + (id % 3) + (id % 2)] : [1 + ((id >> 2) % 2), 0];
      return [i % 2 ? "new" : "old", `u${id}`, edits[i % 2], id % 4 ? 20 + (id % 17) : 2];
    }),
    "march.csv": table("id,score", 90, (i) => [`t${i}`, (20 + ((i * 37) % 61)) / 100]),
    "april.csv": table("id,score", 140, (i) => [`t${90 + i}`, (35 + ((i * 29) % 43)) / 100]),
    "baseline.csv": table("id,score", 100, (i) => [`q${i}`, 0]),
    "running.csv": table("id,score", 9, (i) => [`q${(i * 37) % 100}`, 1]),
    "eval.sh": "#!/bin/sh\n",
  };
  const filtered = join(fixtures, "lm-eval/three-filters");
  for (const file of readdirSync(filtered)) {
    const text = readFileSync(join(filtered, file), "utf8").replaceAll("strict", "strict-match");
    for (const name of ["base", "tuned"]) files[`out/acme__${name}/${file}`] = text;
  }
  for (const [run, model] of ["base", "tuned"].entries()) {
    for (const [at, task] of ["Alpha", "Beta"].entries()) {
      const scores = { test: [{ main_score: 0.5 + (run + at) / 10, hf_subset: "default" }] };
      const result = { dataset_revision: "r", task_name: task, mteb_version: "2.1.0", scores };
      files[`results/acme__${model}/r1/${task}.json`] = JSON.stringify(result);
    }
    for (const category of ["multi_turn_base", "simple_python"]) {
      const failures = Array.from({ length: 8 - run }, (_, at) => ({
        id: `${category}_${at}`,
        model_name: model,
        test_category: category,
        valid: false,
      }));
      const totals = { accuracy: (12 + run) / 20, correct_count: 12 + run, total_count: 20 };
      files[`score/${model}/BFCL_v4_${category}_score.json`] = [totals, ...failures]
        .map((it) => JSON.stringify(it))
        .join("\n");
    }
  }
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content, { mode: 0o755 });
  }
  for (const name of ["base", "tuned"]) {
    cpSync(join(fixtures, `lm-eval/two-models/acme__${name}`), join(cwd, "out", name), {
      recursive: true,
    });
    cpSync(join(fixtures, "inspect/base.json"), join(cwd, "logs", name, "log.json"));
  }
}
