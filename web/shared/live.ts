import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { failed, type Problem } from "../../wasm/finding.ts";
import type { Answer, Operation, Request, Results } from "../../wasm/requests.ts";
import { ask } from "../worker/bridge.ts";

/** Longer than this, the last answer gives way to a progress bar. */
const PATIENCE_MS = 200;

export interface Live<Op extends Operation> {
  result: ReadonlySignal<Results[Op] | null>;
  /** The last result, even while a slow request is replacing it. */
  latest: ReadonlySignal<Results[Op] | null>;
  /** The request that was last answered. */
  asked: ReadonlySignal<Request<Op> | null>;
  problem: ReadonlySignal<Problem | null>;
  /** The request has changed since the answer on show. */
  isPending: ReadonlySignal<boolean>;
  isSlow: ReadonlySignal<boolean>;
  retry(): void;
  dispose(): void;
}

/** For a request that cannot be made yet. The last answer stays meanwhile. */
export const WAIT = undefined;

/**
 * Keeps the answer to a changing request. While one is out, only the newest waits behind it. One
 * that `yields` lets those that were made with it go first.
 */
export function live<Op extends Operation>(
  request: () => Request<Op> | null | typeof WAIT,
  yields = false,
): Live<Op> {
  // As text, so that a change which leaves the request the same asks nothing.
  const wanted = computed((): string | undefined => JSON.stringify(request()));
  const answered = signal<{ to: string; asked: Request<Op> | null; answer: Answer<Op> | null }>({
    to: "null",
    asked: null,
    answer: null,
  });
  const isPending = computed(() => wanted.value !== answered.value.to);
  const isSlow = signal(false);
  let isAsking = false;

  async function refresh(): Promise<void> {
    if (isAsking) return;
    isAsking = true;
    const timer = setTimeout(() => {
      isSlow.value = true;
    }, PATIENCE_MS);
    if (yields) await undefined;
    let last = answered.peek();
    for (let to = wanted.peek(); to !== WAIT; to = wanted.peek()) {
      const asked = JSON.parse(to);
      const answer = await (asked && ask<Op>(asked));
      // Cancel also stops the request that was waiting.
      const isCancelled = answer && failed(answer) && answer.error.code === "cancelled";
      last = { to: isCancelled ? (wanted.peek() ?? to) : to, asked, answer };
      if (last.to === wanted.peek()) break;
    }
    clearTimeout(timer);
    isAsking = false;
    batch(() => {
      answered.value = last;
      isSlow.value = false;
    });
  }

  const shown = computed(() =>
    isSlow.value || wanted.value === "null" ? null : answered.value.answer,
  );
  const resultIn = (answer: Answer<Op> | null): Results[Op] | null =>
    answer && !failed(answer) ? answer : null;
  return {
    result: computed(() => resultIn(shown.value)),
    latest: computed(() => resultIn(answered.value.answer)),
    asked: computed(() => answered.value.asked),
    problem: computed(() => (shown.value && failed(shown.value) ? shown.value.error : null)),
    isPending,
    isSlow,
    retry: () => void refresh(),
    dispose: effect(() => {
      if (wanted.value !== WAIT && isPending.value) void refresh();
    }),
  };
}
