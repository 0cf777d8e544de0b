// The terms of art, each explained a click away from wherever it is used.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { GLOSSARY } from "../../wasm/generated/glossary.ts";

const TERMS = new RegExp(
  `(?<![\\w/.-])(?:${GLOSSARY.map(({ pattern }) => `(${pattern})`).join("|")})(?![\\w/-])`,
  "gi",
);

/** The place of the term that was asked about; −1 for the top, and null while it is closed. */
const asked = signal<number | null>(null);

function open(event: Event, term: number): void {
  event.preventDefault();
  asked.value = term;
}

const termOf = (match: RegExpMatchArray): number => match.slice(1).findIndex(Boolean);

/** Some text, in which each term links to its entry, unless it was used before or in `after`. */
export function Words({ text, after = "" }: { text: string; after?: string }): JSX.Element {
  const parts: (string | JSX.Element)[] = [];
  const seen = new Set([...after.matchAll(TERMS)].map(termOf));
  let end = 0;
  for (const match of text.matchAll(TERMS)) {
    const term = termOf(match);
    if (seen.has(term)) continue;
    seen.add(term);
    parts.push(
      text.slice(end, match.index),
      <a class="term" href={`#glossary-${term}`} onClick={(event) => open(event, term)}>
        {match[0]}
      </a>,
    );
    end = match.index + match[0].length;
  }
  return <>{[...parts, text.slice(end)]}</>;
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
      <dialog ref={dialog} class="glossary" aria-label="Glossary" closedby="any" onClose={close}>
        <div class="buttons">
          <h2>Glossary</h2>
          <button type="button" onClick={() => dialog.current?.close()}>
            Close
          </button>
        </div>
        <dl>
          {GLOSSARY.map(({ name, meaning }, at) => (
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
