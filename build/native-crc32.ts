import { crc32 } from 'node:zlib'

/** Stands in for `buffer-crc32` in the bundle. Its JavaScript loop costs a large export as much as compressing does. */
export function unsigned(data: string | Uint8Array, previous?: number | null): number {
  return crc32(data, previous ?? 0)
}
