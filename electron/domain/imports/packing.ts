/** Below this many rows, a dictionary saves nothing worth its upkeep. */
const FEWEST_ROWS = 16
const SAMPLED_ROWS = 300

export interface PackedColumn<V> {
  dictionary: V[]
  /** For each row, its value's place in the dictionary; null for a blank. */
  indexes: (number | null)[]
}

function repeatsText(column: readonly unknown[]): boolean {
  const texts = column.slice(0, SAMPLED_ROWS).filter((cell) => typeof cell === 'string')
  return texts.length > 0 && new Set(texts).size <= texts.length * 0.75
}

/** Null unless the column repeats its texts. Packed rows are a third of the size to send, store and parse. */
export function packColumn<V>(column: readonly (V | null)[]): PackedColumn<V> | null {
  if (column.length < FEWEST_ROWS || !repeatsText(column)) return null
  const known = new Map<V, number>()
  const indexes = column.map((cell) => {
    if (cell === null) return null
    let index = known.get(cell)
    if (index === undefined) known.set(cell, (index = known.size))
    return index
  })
  return { dictionary: [...known.keys()], indexes }
}
