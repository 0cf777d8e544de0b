// Writes wasm/generated/ and docs/glossary.md from what the built core says of its options, codes and terms.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadCore } from "./core.mjs";
import { root } from "./shell.mjs";

/** @typedef {import("../wasm/declarations.ts").Declaration} Declaration */

const COMMANDS = ["Power", "Summarize", "Compare", "Suite", "Leaderboard", "Gate", "Import"];

/** @param {string[]} values */
const union = (values) => values.map((value) => JSON.stringify(value)).join(" | ");

/** @param {Declaration} option */
function member({ name, type, choices, help, default: usual }) {
  /** @type {Record<string, string>} */
  const types = {
    flag: "boolean",
    text: "string",
    file: "string",
    range: `\`\${number}:\${number}\``,
    choice: union(choices.map(({ value }) => value).filter(Boolean)),
  };
  const remarks = `${type === "file" ? " (its text)" : ""}${usual && ` (default ${usual})`}`;
  return `  /** ${help}${remarks} */\n  ${name}?: ${types[type] ?? "number"};\n`;
}

export async function writeDeclarations() {
  const ask = await loadCore();
  /** @type {{ options: Declaration[], codes: Record<string, string>, glossary: { name: string, meaning: string }[] }} */
  const { options, codes, glossary } = ask({ op: "describe" });
  const keywords = options.filter(({ offered }) => ["everywhere", "as_keyword"].includes(offered));
  const files = {
    "options.ts": COMMANDS.map((command) => {
      const own = keywords.filter(({ operations }) => operations.includes(command.toLowerCase()));
      return `export interface ${command}Options {\n${own.map(member).join("")}}\n`;
    }).join("\n"),
    "declarations.ts": `export const OPTIONS = ${JSON.stringify(options)} as const;\n`,
    "glossary.ts": `export const GLOSSARY = ${JSON.stringify(glossary)};\n`,
    "codes.ts": `export const SEVERITIES = ${JSON.stringify(codes)} as const;\n`,
  };
  writeFileSync(
    join(root, "docs/glossary.md"),
    `# Glossary\n\n${glossary.map(({ name, meaning }) => `- **${name}.** ${meaning}\n`).join("")}`,
  );
  mkdirSync(join(root, "wasm/generated"), { recursive: true });
  for (const [name, text] of Object.entries(files))
    writeFileSync(
      join(root, "wasm/generated", name),
      `// Made by the build, from the core.\n${text}`,
    );
}
