// Synthetic runs, made by arithmetic, for a first look.

/** A fixed scatter over [0, 1). */
function scatter(...seeds: number[]): number {
  let state = 0x9e3779b9;
  for (const seed of [...seeds, 1]) state = Math.imul(state ^ (state >>> 15) ^ seed, 0x85ebca6b);
  return ((state ^ (state >>> 13)) >>> 0) / 2 ** 32;
}

const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index + 1);

/** The tasks, of 300, that a run of this skill resolves. */
export function exampleList(run: number, skill: number): string {
  return upTo(300)
    .filter((task) => scatter(task) + 0.45 * (scatter(task, run) - 0.5) < skill)
    .map((task) => `task-${task}\n`)
    .join("");
}

export function exampleBoard(): string {
  const skills = [0.74, 0.72, 0.71, 0.68, 0.62, 0.6, 0.55, 0.47, 0.45, 0.33];
  const passed = skills.map((skill, run) => new Set(exampleList(run + 1, skill).split("\n")));
  const rows = upTo(300).map((task) => [
    `task-${task}`,
    ...passed.map((ids) => Number(ids.has(`task-${task}`))),
  ]);
  return [["task_id", ...skills.map((_, run) => `synthetic-${"abcdefghij"[run]}`)], ...rows].join(
    "\n",
  );
}

export function exampleTable(): string {
  const subjects = ["history", "law", "science"];
  const rows = ["synthetic-base", "synthetic-tuned"].flatMap((model, run) =>
    upTo(120).flatMap((question) => {
      const passage = Math.ceil(question / 4);
      const ease = 0.5 * scatter(passage, 7) + 0.6 * scatter(question, 8) + 0.09 * run;
      return upTo(3).map((sample) => {
        const score = Number(0.25 + 0.5 * scatter(question, run, sample) < ease);
        return [
          model,
          `q${question}`,
          `passage-${passage}`,
          subjects[passage % 3],
          sample,
          score,
        ].join();
      });
    }),
  );
  return ["model,question_id,cluster_id,tag,sample,score", ...rows].join("\n");
}

/** The tuned run gains on the small benchmarks, and loses on the largest. */
export function exampleSuite(): string {
  const benchmarks = { contest: 40, code: 160, science: 200, trivia: 900 };
  const skills = {
    base: [0.35, 0.55, 0.48, 0.74],
    tuned: [0.55, 0.68, 0.53, 0.66],
    small: [0.25, 0.52, 0.4, 0.62],
  };
  const rows = Object.entries(skills).flatMap(([model, own], run) =>
    Object.entries(benchmarks).flatMap(([name, size], at) =>
      upTo(size).map((id) => {
        const passed = scatter(id, at) + 0.6 * (scatter(id, at, run) - 0.5) < (own[at] ?? 0);
        return `synthetic-${model},${name},${id},${Number(passed)}`;
      }),
    ),
  );
  return ["model,benchmark,question_id,score", ...rows].join("\n");
}

export const exampleCard =
  (): string => `| Benchmark | n | synthetic-old | synthetic-new | synthetic-rival |
|---|---|---|---|---|
| Contest | 30 | 70.0 | **80.0** | 76.7 |
| Science | 198 | 79.3 | **84.8** | 83.3 |
| Code | 500 | 62.2 | **74.4** | 64.0 |
| Knowledge | 14042 | 88.1 | 88.7 | **90.2** |
`;

/** The judge likes the wordy run's style. People labelled a random eighth, and see no gap. */
export function exampleJudge(): string {
  const rows = ["synthetic-plain", "synthetic-wordy"].flatMap((model, run) =>
    upTo(800).map((id) => {
      const isGood = scatter(id) + 0.45 * (scatter(id, run) - 0.5) < 0.6;
      const isWrong = scatter(id, run, 3) < (isGood ? 0.04 : 0.05 + 0.4 * run);
      return `${model},q${id},${Number(isGood !== isWrong)},${scatter(id, 5) < 0.125 ? Number(isGood) : ""}`;
    }),
  );
  return ["model,question_id,judge,human", ...rows].join("\n");
}

/** Among so many runs. Each pair meets on each question in both orders. */
export function exampleBattles(runs: number, questions: number): string {
  const name = (run: number): string => `synthetic-${"abcdefghij"[run - 1]}`;
  const rows = upTo(questions).flatMap((id) =>
    upTo(runs).flatMap((a) =>
      upTo(runs)
        .filter((b) => b !== a)
        .map((b) => {
          const lead = 0.1 * (a - b) + scatter(id, b) - scatter(id, a) + scatter(id, a, b) - 0.56;
          return `q${id},${name(a)},${name(b)},${Math.abs(lead) < 0.1 ? "tie" : lead > 0 ? "model_b" : "model_a"}`;
        }),
    ),
  );
  return ["question_id,model_a,model_b,winner", ...rows].join("\n");
}

/** By name, each run's skill and its usual cost. */
export function exampleCosts(runs: Record<string, [number, number]>): string {
  const rows = Object.entries(runs).flatMap(([model, [skill, price]], run) =>
    upTo(400).map((id) => {
      const passed = scatter(id) + 0.2 * (scatter(id, run) - 0.5) < skill;
      const cost = price * Math.exp(1.5 * scatter(id) + scatter(id, run, 2) - 1.4);
      return `synthetic-${model},task-${id},${Number(passed)},${cost.toFixed(3)}`;
    }),
  );
  return ["model,task_id,resolved,cost", ...rows].join("\n");
}

/** One message in six is spam, and the new run misses less of it. */
export function examplePredictions(): string {
  const rows = ["synthetic-old", "synthetic-new"].flatMap((model, run) =>
    upTo(500).map((id) => {
      const isSpam = scatter(id, 4) < 1 / 6;
      const isWrong =
        (scatter(id, 6) + scatter(id, run, 6)) / 2 < (isSpam ? 0.46 - 0.16 * run : 0.14);
      return `${model},m${id},${isSpam ? "spam" : "ham"},${isSpam !== isWrong ? "spam" : "ham"}`;
    }),
  );
  return ["model,id,target,prediction", ...rows].join("\n");
}
