import type { JSX } from "preact";
import type { ResultRecord } from "../../wasm/record.ts";
import { Copy } from "../components/action.tsx";
import { DataTable } from "../components/data-table.tsx";

/** A folder may have thousands of files. */
const MOST_ROWS_SHOWN = 200;

const spelt = (value: unknown): string =>
  typeof value === "string" ? value : JSON.stringify(value);

function Listing(props: {
  label: string;
  columns: string[];
  rows: string[][];
}): JSX.Element | null {
  const { label, columns, rows } = props;
  if (rows.length === 0) return null;
  const shown = rows.slice(0, MOST_ROWS_SHOWN);
  const more = rows.length - shown.length;
  const table = { columns, rows: shown, alignment: "l".repeat(columns.length), marked_row: null };
  return (
    <>
      <DataTable label={label} table={table} />
      {more > 0 && <p>… and {more.toLocaleString("en")} more, which the copy includes.</p>}
    </>
  );
}

/** What a reader needs to get the report's result again. */
export function RecordSection({ record }: { record: ResultRecord }): JSX.Element {
  const { version, command, options, readings, inputs } = record;
  return (
    <details class="section" data-section="record">
      <summary>How to check this result</summary>
      <p>
        Noisefloor {version} made this with <code>{command}</code>. To check that you have the same
        files, compare their hashes with what <code>sha256sum</code> prints.
      </p>
      <Listing
        label="Inputs"
        columns={["Input", "SHA-256"]}
        rows={inputs.map(({ name, sha256 }) => [name, sha256 ?? "could not be hashed"])}
      />
      <Listing
        label="Options"
        columns={["Option", "Value"]}
        rows={Object.entries(options).map(([name, value]) => [name, spelt(value)])}
      />
      <Listing
        label="How each input was read"
        columns={["Input", "Format", "Read with"]}
        rows={readings.map(({ name, format, options: used }) => [
          name,
          format,
          Object.entries(used)
            .map(([option, value]) => `${option} = ${spelt(value)}`)
            .join(", "),
        ])}
      />
      <Copy kind="quiet" text={() => `${JSON.stringify(record, null, 2)}\n`}>
        Copy the record as JSON
      </Copy>
    </details>
  );
}
