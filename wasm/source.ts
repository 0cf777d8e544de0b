/** Bytes that the core pulls when it needs them. */
export interface Source {
  /** A path with forward slashes. */
  name: string;
  size: number;
  /** Fills `buffer` from `offset`, which with the buffer's length stays within the source. */
  read(offset: number, buffer: Uint8Array): void;
  /** The file of that name in the same folder, if there is one. */
  neighbour?(fileName: string): Source | undefined;
}

export const pathBeside = (path: string, fileName: string): string =>
  path.slice(0, path.lastIndexOf("/") + 1) + fileName;

export function bytesSource(name: string, bytes: Uint8Array): Source {
  return {
    name,
    size: bytes.length,
    read: (offset, buffer) => buffer.set(bytes.subarray(offset, offset + buffer.length)),
  };
}
