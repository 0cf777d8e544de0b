// Every question, a page at a time. The core filters and sorts; only one page is ever here.
import type { ReadonlySignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { type Analysis, followUp, type Options } from "../../wasm/requests.ts";
import type { Evidence, Ledger as Rows } from "../../wasm/results.ts";
import { Action, SaveJson } from "../components/action.tsx";
import { Scroller } from "../components/data-table.tsx";
import { download } from "../shared/download.ts";
import { live } from "../shared/live.ts";
import { askOrThrow } from "../worker/bridge.ts";
import type { Query } from "./query.ts";
import { Row } from "./row.tsx";

const PAGE = 25;
interface PartProps {
  rows: Rows;
  query: Query;
  change: (changes: Partial<Query>) => void;
}

const count = (value: number): string => value.toLocaleString("en");

function Filters({ rows: { filters }, query, change }: PartProps): JSX.Element {
  const picker = (
    name: "in_cluster" | "with_tag",
    noun: string,
    values: string[],
  ): JSX.Element | false =>
    values.length > 0 && (
      <select
        aria-label={`Filter by ${noun}`}
        value={query[name]}
        onChange={(event) => change({ [name]: event.currentTarget.value })}
      >
        <option value="">Any {noun}</option>
        {values.map((value) => (
          <option key={value} value={value}>
            {value}
          </option>
        ))}
      </select>
    );
  const kinds = Object.entries(filters.counts).filter(
    ([kind, found]) => found > 0 || kind === query.show,
  );
  return (
    <>
      <div class="buttons">
        {kinds.map(([kind, found]) => (
          <button
            key={kind}
            type="button"
            class="chip"
            aria-pressed={query.show === kind}
            onClick={() => change({ show: kind })}
          >
            {kind} <span>{count(found)}</span>
          </button>
        ))}
      </div>
      <div class="buttons">
        <input
          type="search"
          aria-label="Search questions"
          placeholder="Search"
          value={query.search}
          onInput={(event) => change({ search: event.currentTarget.value })}
        />
        {picker("in_cluster", "cluster", filters.clusters)}
        {picker(
          "with_tag",
          "tag",
          filters.tags.length > 0 ? filters.tags : [query.with_tag].filter(Boolean),
        )}
      </div>
    </>
  );
}

function Header({
  sort,
  label,
  run,
  query,
  change,
}: Omit<PartProps, "rows"> & { sort: string; label: string; run?: string }): JSX.Element {
  const isSorted = query.sort === sort;
  const order = query.descending ? "descending" : "ascending";
  return (
    <th scope="col" aria-sort={isSorted ? order : undefined} data-run={run}>
      <button
        type="button"
        onClick={() => change({ sort, descending: isSorted && !query.descending })}
      >
        {label}
      </button>
    </th>
  );
}

function Pager({ rows: { matching }, query: { offset }, change }: PartProps): JSX.Element {
  const last = Math.max(0, Math.ceil(matching / PAGE) - 1) * PAGE;
  const go = (label: string, to: number): JSX.Element => (
    <button
      type="button"
      class="quiet"
      disabled={to === offset}
      onClick={() => change({ offset: to })}
    >
      {label}
    </button>
  );
  return (
    <span class="pager">
      <span aria-live="polite">
        {matching === 0
          ? "None"
          : `${count(offset + 1)}–${count(Math.min(matching, offset + PAGE))} of ${count(matching)}`}
      </span>
      {go("First", 0)}
      {go("Previous", Math.max(0, offset - PAGE))}
      {go("Next", Math.min(last, offset + PAGE))}
      {go("Last", last)}
    </span>
  );
}

interface Props {
  analysis: ReadonlySignal<Analysis | null>;
  query: { value: Query };
  evidenceFor: (question: string) => Promise<Evidence | undefined>;
  children?: ComponentChildren;
}

export function Ledger({ analysis, query, evidenceFor, children }: Props): JSX.Element | null {
  const page = useMemo(
    () =>
      live<"ledger">(
        () => analysis.value && followUp(analysis.value, "ledger", { ...query.value, limit: PAGE }),
      ),
    [analysis, query],
  );
  useEffect(() => page.dispose, [page]);
  // Kept through a slow search, so that its field keeps the focus.
  const rows = page.latest.value;
  const change = (changes: Partial<Query>): void => {
    query.value = { ...query.value, offset: 0, ...changes };
  };
  useEffect(() => {
    if (!rows || page.isPending.value) return;
    const { offset, in_cluster, with_tag } = query.value;
    if (offset > 0 && offset >= rows.matching) change({});
    // An edit to the runs may have taken away what is filtered by.
    if (in_cluster && !rows.filters.clusters.includes(in_cluster)) change({ in_cluster: "" });
    // Too many tags to list can still be opened from a table of slices.
    const { tags } = rows.filters;
    if (with_tag && !tags.includes(with_tag) && (tags.length > 0 || rows.matching === 0))
      change({ with_tag: "" });
  });
  const asked = analysis.value;
  if (!rows?.filters.counts.all || !asked) return null;

  const part = { rows, query: query.value, change };
  const fetchAll = (options: Options): Promise<Rows> =>
    askOrThrow(followUp(asked, "ledger", options));
  const hasGroups =
    rows.rows?.some(({ cluster, tags }) => cluster !== null || tags.length > 0) ?? false;
  const isPair = rows.runs.length === 2;
  return (
    <div class="section ledger" data-section="ledger" aria-busy={page.isPending.value}>
      <h3>Every question</h3>
      <Filters {...part} />
      <Scroller label="Every question">
        <table>
          <thead>
            <tr>
              <Header sort="id" label="Question" {...part} />
              <Header
                sort="a"
                label={(isPair && rows.runs[0]) || "Score"}
                run={isPair ? "A" : undefined}
                {...part}
              />
              {isPair && <Header sort="b" label={rows.runs[1] ?? ""} run="B" {...part} />}
              {isPair && <Header sort="difference" label="Change" {...part} />}
              {hasGroups && <Header sort="cluster" label="Cluster and tags" {...part} />}
            </tr>
          </thead>
          <tbody>
            {rows.rows?.map((row) => (
              <Row
                key={row.id}
                row={row}
                runs={rows.runs}
                hasGroups={hasGroups}
                evidenceFor={evidenceFor}
              />
            ))}
          </tbody>
        </table>
      </Scroller>
      <div class="buttons">
        <Pager {...part} />
        <Action
          kind="quiet"
          act={async () =>
            download(
              "noisefloor-ledger.csv",
              "text/csv",
              (await fetchAll({ ...query.value, offset: 0, as_csv: true })).csv ?? "",
            )
          }
        >
          These rows as CSV
        </Action>
        <SaveJson name="ledger" of={() => followUp(asked, "ledger")}>
          All as JSON
        </SaveJson>
      </div>
      {children}
    </div>
  );
}
