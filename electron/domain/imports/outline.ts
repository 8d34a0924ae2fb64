/** What the mapping assistant shows of a file. */
export interface SheetOutline {
  name: string
  hidden: boolean
  /** The first filled rows, from which to choose the header row. */
  top: { number: number; cells: string[] }[]
  /** Filled rows below the header. */
  rows: number
  columns: ColumnOutline[]
}

export interface ColumnOutline {
  column: number
  header: string
  /** The first few distinct values. */
  samples: string[]
  /** Every sampled value is a test result, or 0 or 1. */
  looksLikeResults: boolean
}

/** One distinct value of a column, for translating the lab's own words. */
export interface DistinctValue {
  text: string
  rows: number
  /** How it is read now, as a person would see it: '' for a blank, null if it is refused. */
  understood: string | null
  /** The error or warning that it gives. */
  message: string | null
  suggestions: string[]
}
