/** By column: the values that its cells stand for, or null where the cells are the values themselves. */
export type Dictionaries<V> = (V[] | null)[]

/** Below this many rows, a dictionary saves nothing worth its upkeep. */
const FEWEST_ROWS = 16
const SAMPLED_ROWS = 300

function repeatsText(rows: readonly unknown[][], column: number): boolean {
  const texts = new Set<string>()
  let count = 0
  for (const row of rows) {
    const cell = row[column]
    if (typeof cell !== 'string') continue
    texts.add(cell)
    count += 1
  }
  return count > 0 && texts.size <= count * 0.75
}

/**
 * In each column, from `first` on, that repeats its texts, replaces every filled cell by its index in a dictionary.
 * The rows are then a third of the size to send, store and parse.
 */
export function packRows<V>(rows: (V | number | null)[][], first: number): Dictionaries<V | number> {
  const sample = rows.slice(0, SAMPLED_ROWS)
  return (rows[0] ?? []).slice(first).map((_, offset) => {
    const column = first + offset
    if (rows.length < FEWEST_ROWS || !repeatsText(sample, column)) return null
    const indexes = new Map<V | number, number>()
    for (const row of rows) {
      const cell = row[column] ?? null
      if (cell === null) continue
      let index = indexes.get(cell)
      if (index === undefined) indexes.set(cell, (index = indexes.size))
      row[column] = index
    }
    return [...indexes.keys()]
  })
}

export function unpackRows<V>(
  rows: (V | number | null)[][],
  first: number,
  dictionaries: Dictionaries<V>,
): void {
  for (const [offset, dictionary] of dictionaries.entries()) {
    if (!dictionary) continue
    const column = first + offset
    for (const row of rows) {
      const index = row[column]
      if (typeof index === 'number') row[column] = dictionary[index] ?? null
    }
  }
}
