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
