export const MAX_ROWS = 26
export const MAX_COLUMNS = 99
export const ROW_LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'

export interface Grid {
  rows: number
  columns: number
}

export interface Place {
  freezer: string | null
  rack: string | null
  box: string | null
  box_position?: string | null
}

/** In the order in which a box is filled: A1, A2, … then B1. */
export function positionsOf({ rows, columns }: Grid): string[] {
  return [...ROW_LETTERS.slice(0, rows)].flatMap((letter) =>
    Array.from({ length: columns }, (_, index) => `${letter}${index + 1}`),
  )
}

/** The position that a plain number stands for, counting row by row: the 37th of a 9×9 box is E1. Null past the last. */
export function nthPosition({ rows, columns }: Grid, place: number): string | null {
  if (place < 1 || place > rows * columns) return null
  return `${ROW_LETTERS.charAt(Math.floor((place - 1) / columns))}${((place - 1) % columns) + 1}`
}

/** The first free position after `after`, going round to the start; null in a full box. */
export function nextFreePosition(
  grid: Grid,
  taken: ReadonlySet<string | null>,
  after?: string,
): string | null {
  const positions = positionsOf(grid)
  const start = after ? positions.indexOf(after) : positions.findLastIndex((position) => taken.has(position))
  return (
    [...positions.slice(start + 1), ...positions.slice(0, start + 1)].find(
      (position) => !taken.has(position),
    ) ?? null
  )
}

/** Up to `count` free positions from `start` on, in filling order. */
export function freePositionsFrom(
  grid: Grid,
  taken: ReadonlySet<string | null>,
  start: string,
  count: number,
): string[] {
  const positions = positionsOf(grid)
  const first = positions.indexOf(start)
  return first < 0
    ? []
    : positions
        .slice(first)
        .filter((position) => !taken.has(position))
        .slice(0, count)
}

/** The grid to draw for a box: never smaller than its tubes need. One that an import named is 9×9 or 10×10 if they fit. */
export function gridFor(declared: Grid | undefined, needed: Grid): Grid {
  const side = Math.max(needed.rows, needed.columns) === 10 ? 10 : 9
  const { rows, columns } = declared ?? { rows: side, columns: side }
  return { rows: Math.max(rows, needed.rows), columns: Math.max(columns, needed.columns) }
}

/** Rows by columns, as in "9x9" or "8 × 12". Null for any other text, and for a grid that no box may have. */
export function parseGrid(text: string): Grid | null {
  const [, rows = 0, columns = 0] = /^(\d+)\s*[x×]\s*(\d+)$/i.exec(text)?.map(Number) ?? []
  return rows >= 1 && rows <= MAX_ROWS && columns >= 1 && columns <= MAX_COLUMNS ? { rows, columns } : null
}

/** Made at its first use: a process's first collator is slow to make. */
let natural: Intl.Collator | undefined

/** The order in which someone walks the freezers: "Caixa 2" before "Caixa 10", and what has no place last. */
export function comparePlaces(a: Place, b: Place): number {
  natural ??= new Intl.Collator('pt-BR', { numeric: true, sensitivity: 'base' })
  for (const part of ['freezer', 'rack', 'box', 'box_position'] as const) {
    const order = Number(!a[part]) - Number(!b[part]) || natural.compare(a[part] ?? '', b[part] ?? '')
    if (order !== 0) return order
  }
  return 0
}

export function describePlace({ freezer, rack, box, box_position }: Place): string {
  return [freezer, rack, box, box_position].filter(Boolean).join(' › ')
}
