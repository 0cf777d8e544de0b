import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Evidence, LedgerRow } from "../../wasm/results.ts";

interface Props {
  row: LedgerRow;
  runs: string[];
  hasGroups: boolean;
  evidenceFor: (question: string) => Promise<Evidence | undefined>;
}

const MOST_ANSWERS_SHOWN = 100;

function Passage({ label, text }: { label: string; text?: string | null }): JSX.Element | null {
  if (!text) return null;
  return (
    <>
      <h4>{label}</h4>
      <pre>{text}</pre>
    </>
  );
}

/** Each answer with its file and line. The words are fetched only now. */
function Detail({ row, runs, evidenceFor }: Props): JSX.Element {
  const evidence = useSignal<Evidence | undefined>(undefined);
  const error = useSignal("");
  useEffect(() => {
    evidenceFor(row.id).then(
      (found) => {
        evidence.value = found;
      },
      (thrown: Error) => {
        error.value = thrown.message;
      },
    );
  }, [row, evidenceFor, evidence, error]);
  return (
    <>
      {error.value && <p class="error">{error.value}</p>}
      <Passage label="Question" text={evidence.value?.question} />
      <Passage label="Target" text={evidence.value?.target} />
      <div class="side-by-side">
        {row.runs.map(({ answers }, run) => (
          <div key={runs[run]}>
            <h4 data-run={runs.length === 2 ? "AB"[run] : undefined}>{runs[run]}</h4>
            {answers.length === 0 && <p>Not run.</p>}
            {answers.slice(0, MOST_ANSWERS_SHOWN).map(({ score, status, file, line }, repeat) => (
              <div key={repeat}>
                <p>
                  Score {score}
                  {status !== "scored" && ` (${status.replace("_", " ")})`} · {file}
                  {line !== null && `, line ${line}`}
                </p>
                {evidence.value?.answers[run]?.[repeat] && (
                  <pre>{evidence.value.answers[run][repeat]}</pre>
                )}
              </div>
            ))}
            {answers.length > MOST_ANSWERS_SHOWN && (
              <p>The downloads have all {answers.length} answers.</p>
            )}
          </div>
        ))}
      </div>
    </>
  );
}

export function Row(props: Props): JSX.Element {
  const { row, runs, hasGroups } = props;
  const isOpen = useSignal(false);
  const isPair = runs.length === 2;
  return (
    <>
      <tr>
        <th scope="row">
          <button
            type="button"
            aria-expanded={isOpen.value}
            onClick={() => {
              isOpen.value = !isOpen.value;
            }}
          >
            {row.id}
          </button>
        </th>
        {row.runs.map(({ text }, run) => (
          <td key={runs[run]}>{text}</td>
        ))}
        {isPair && <td data-run={row.change === "fix" ? "B" : "A"}>{row.change}</td>}
        {hasGroups && (
          <td class="hint">{[row.cluster, ...row.tags].filter(Boolean).join(" · ")}</td>
        )}
      </tr>
      {isOpen.value && (
        <tr class="detail">
          <td colSpan={(isPair ? 4 : 2) + Number(hasGroups)}>
            <Detail {...props} />
          </td>
        </tr>
      )}
    </>
  );
}
