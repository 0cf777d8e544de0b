/** The ledger with no filter. */
export const everything = {
  show: "all",
  in_cluster: "",
  with_tag: "",
  search: "",
  sort: "id",
  descending: false,
  offset: 0,
};

export type Query = typeof everything;

/** Shows the questions of one slice, and brings the ledger into view. */
export function openSlice(query: { value: Query }, tag: string): void {
  query.value = { ...everything, with_tag: tag };
  document.querySelector('[data-section="ledger"]')?.scrollIntoView();
}
