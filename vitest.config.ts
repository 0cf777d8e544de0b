import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

/** The command line's tests run again on the wheel's command, but for those that are not of a host. */
const python = {
  name: "python",
  env: { NOISEFLOOR_HOST: "python" },
  include: ["tests/cli/*.test.ts"],
  exclude: ["tests/cli/{hosts,install*,limits}.test.ts"],
};
const node = { name: "node", include: ["tests/**/*.test.ts"] };
const bench = { name: "bench", include: ["tests/bench/*.timing.ts"] };

// The benchmark borrows the runner for its TypeScript and its browsers. No time in it can fail.
export default defineConfig(({ mode }) => ({
  test: {
    projects: (mode === "bench" ? [bench] : [node, python]).map((test) => ({
      test: { ...test, testTimeout: 300_000, hookTimeout: 120_000 },
    })),
    fileParallelism: mode !== "bench",
    // The browsers' tests spend much of their time waiting.
    maxWorkers: mode === "bench" ? 1 : availableParallelism() + 1,
    disableConsoleIntercept: true,
  },
}));
