import { failed } from "../../wasm/finding.ts";
import type { Answer, Results } from "../../wasm/requests.ts";

export function download(name: string, type: string, content: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** For an action, whose button reports what is thrown. */
export async function orThrow<Op extends keyof Results>(
  asked: Promise<Answer<Op>>,
): Promise<Results[Op]> {
  const answer = await asked;
  if (failed(answer)) throw new Error(answer.error.message);
  return answer;
}
