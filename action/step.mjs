// The step: runs one command, shows its result, and passes or fails the job by it.
import { getInput, setFailed, setOutput, summary } from "@actions/core";
import { keepComment } from "./comment.mjs";
import { judge } from "./judge.mjs";
import { codeBlock, fitted } from "./markdown.mjs";
import { isOn, log, messageOf } from "./runner.mjs";

const MOST_SUMMARY_BYTES = 2 ** 20;

/** @param {unknown} error @returns {import("./judge.mjs").Outcome} */
function refusal(error) {
  const sentence = messageOf(error);
  return {
    outputs: { verdict: "error" },
    passes: false,
    sentence,
    markdown: `## No result\n\n${codeBlock(sentence)}\n`,
  };
}

export async function runStep() {
  try {
    const comments = isOn("comment", true);
    const { outputs, passes, sentence, markdown } = await judge().catch(refusal);
    if (passes) log(sentence);
    else setFailed(sentence);
    for (const [name, value] of Object.entries(outputs)) setOutput(name, value);
    await summary.addRaw(fitted(markdown, MOST_SUMMARY_BYTES)).write();
    // After a refusal too, so that an earlier pass does not stay on show.
    if (comments) await keepComment(getInput("github-token"), markdown);
  } catch (error) {
    setFailed(messageOf(error));
  }
}
