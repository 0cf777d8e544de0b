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
  problem: ReadonlySignal<Problem | null>;
  /** The request has changed since the answer on show. */
  isPending: ReadonlySignal<boolean>;
  isSlow: ReadonlySignal<boolean>;
  retry(): void;
  dispose(): void;
}

/** Keeps the answer to a changing request. While one is out, only the newest waits behind it. */
export function live<Op extends Operation>(request: () => Request<Op> | null): Live<Op> {
  // As text, so that a change which leaves the request the same asks nothing.
  const wanted = computed(() => JSON.stringify(request()));
  const answered = signal<{ to: string; answer: Answer<Op> | null }>({ to: "null", answer: null });
  const isPending = computed(() => wanted.value !== answered.value.to);
  const isSlow = signal(false);
  let isAsking = false;

  async function refresh(): Promise<void> {
    if (isAsking) return;
    isAsking = true;
    const timer = setTimeout(() => {
      isSlow.value = true;
    }, PATIENCE_MS);
    let to: string;
    let answer: Answer<Op> | null;
    do {
      to = wanted.peek();
      answer = await (to === "null" ? null : ask<Op>(JSON.parse(to)));
    } while (
      to !== wanted.peek() &&
      !(answer && failed(answer) && answer.error.code === "cancelled")
    );
    clearTimeout(timer);
    isAsking = false;
    batch(() => {
      answered.value = { to: wanted.peek(), answer };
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
    problem: computed(() => (shown.value && failed(shown.value) ? shown.value.error : null)),
    isPending,
    isSlow,
    retry: () => void refresh(),
    dispose: effect(() => {
      if (isPending.value) void refresh();
    }),
  };
}
