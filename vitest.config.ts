import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// The benchmark borrows the runner for its TypeScript and its browsers. No time in it can fail.
export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === "bench" ? "tests/bench/*.timing.ts" : "tests/**/*.test.ts"],
    fileParallelism: mode !== "bench",
    // The browsers' tests spend much of their time waiting.
    maxWorkers: mode === "bench" ? 1 : availableParallelism() + 1,
    disableConsoleIntercept: true,
    testTimeout: 300_000,
    hookTimeout: 120_000,
  },
}));
