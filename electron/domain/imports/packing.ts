/** Below this many rows, a dictionary saves nothing worth its upkeep. */
const FEWEST_ROWS = 16
const SAMPLED_ROWS = 300

/** Whether a column is worth a dictionary. Packed rows are a third of the size to send, store and parse. */
export function repeatsText(rows: number, cellAt: (row: number) => unknown): boolean {
  if (rows < FEWEST_ROWS) return false
  const distinct = new Set<string>()
  let texts = 0
  for (let row = 0; row < Math.min(rows, SAMPLED_ROWS); row++) {
    const cell = cellAt(row)
    if (typeof cell !== 'string') continue
    distinct.add(cell)
    texts += 1
    if (texts >= FEWEST_ROWS && distinct.size <= texts / 4) return true
  }
  return texts > 0 && distinct.size <= texts * 0.75
}

/** The distinct values of a column, in the order in which they came. */
export class Dictionary<V> {
  readonly values: V[] = []
  readonly #indexes = new Map<V, number>()

  /** The value's place, which it is given if it is new; null for a blank. */
  indexOf(value: V | null): number | null {
    if (value === null) return null
    let index = this.#indexes.get(value)
    if (index === undefined) this.#indexes.set(value, (index = this.values.push(value) - 1))
    return index
  }
}
