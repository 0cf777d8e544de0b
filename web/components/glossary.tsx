// The terms of art, each explained a click away from wherever it is used.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { GLOSSARY } from "../../wasm/generated/glossary.ts";

const SPELLINGS = GLOSSARY.flatMap(({ spellings }, term) =>
  spellings.map((spelling) => ({ spelling, term })),
);

/** The place of the term that was asked about; −1 for the top, and null while it is closed. */
const asked = signal<number | null>(null);

function open(event: Event, term: number): void {
  event.preventDefault();
  asked.value = term;
}

interface Use {
  term: number;
  start: number;
  end: number;
}

/** Not within a longer word, an id or a path. */
function firstUse(text: string, spelling: string, term: number): Use[] {
  for (let start = text.indexOf(spelling); start >= 0; start = text.indexOf(spelling, start + 1)) {
    const end = start + spelling.length + Number(text[start + spelling.length] === "s");
    if (!/[\w/.-]/.test(text[start - 1] ?? "") && !/[\w/-]/.test(text[end] ?? ""))
      return [{ term, start, end }];
  }
  return [];
}

/** In order, the longer first. One expression for them all would take 25 ms to compile. */
function usesIn(text: string): Use[] {
  const lower = text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  return SPELLINGS.filter(({ spelling }) => lower.includes(spelling))
    .flatMap(({ spelling, term }) => firstUse(lower, spelling, term))
    .sort((x, y) => x.start - y.start || y.end - x.end);
}

/** Some text, in which each term links to its entry, unless it was used before or in `after`. */
export function Words({ text, after = "" }: { text: string; after?: string }): JSX.Element {
  return useMemo(() => {
    const parts: (string | JSX.Element)[] = [];
    const seen = new Set(after ? usesIn(after).map(({ term }) => term) : []);
    let done = 0;
    for (const { term, start, end } of usesIn(text)) {
      if (seen.has(term) || start < done) continue;
      seen.add(term);
      parts.push(
        text.slice(done, start),
        // biome-ignore lint/a11y/useValidAnchor: it leads to the glossary, but must not change the tab.
        <a class="term" href="#glossary" onClick={(event) => open(event, term)}>
          {text.slice(start, end)}
        </a>,
      );
      done = end;
    }
    return <>{[...parts, text.slice(done)]}</>;
  }, [text, after]);
}

export function Glossary(): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const term = asked.value;
  useEffect(() => {
    if (term === null) return;
    dialog.current?.showModal();
    document.getElementById(`glossary-${term}`)?.focus();
  }, [term]);
  const close = (): void => {
    asked.value = null;
  };
  return (
    <>
      <button type="button" class="quiet" onClick={(event) => open(event, -1)}>
        Glossary
      </button>
      <dialog
        ref={dialog}
        id="glossary"
        class="glossary"
        aria-label="Glossary"
        closedby="any"
        onClose={close}
      >
        <div class="buttons">
          <h2>Glossary</h2>
          <button type="button" onClick={() => dialog.current?.close()}>
            Close
          </button>
        </div>
        <dl>
          {term !== null &&
            GLOSSARY.map(({ name, meaning }, at) => (
              <div
                key={name}
                id={`glossary-${at}`}
                tabIndex={-1}
                class={at === term ? "asked" : undefined}
              >
                <dt>{name}</dt>
                <dd>{meaning}</dd>
              </div>
            ))}
        </dl>
      </dialog>
    </>
  );
}
