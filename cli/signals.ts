export const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Puts off a signal until `work` has ended, so that it leaves no temporary file or lock behind. */
export function uninterrupted<Result>(work: () => Result): Result {
  const putOff = (signal: NodeJS.Signals): void => {
    for (const name of SIGNALS) process.off(name, putOff);
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.on(signal, putOff);
  try {
    return work();
  } finally {
    // A signal that came meanwhile is delivered in the event loop's next round.
    setImmediate(() => setImmediate(() => SIGNALS.map((signal) => process.off(signal, putOff))));
  }
}
