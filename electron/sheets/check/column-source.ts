import type { Fix } from '../../domain/imports/review.ts'
import { cleanText } from '../../domain/parse/clean.ts'
import { fold } from '../../domain/text.ts'
import { shownText } from '../mapping/table.ts'
import { cellText, type Cell, type Row } from '../read/workbook.ts'

const MAX_REMEMBERED = 20_000

interface Correction {
  applies(row: number, cell: Cell): boolean
  value: string | undefined
  keepInNotes: boolean
}

function toCorrection({ where, value, keepInNotes }: Fix): Correction {
  const rows = new Set('rows' in where ? where.rows : [])
  return {
    applies: (row, cell) => ('rows' in where ? rows.has(row) : shownText(cell) === where.found),
    value: cleanText(value) || undefined,
    keepInNotes,
  }
}

/** Remembers what a function gave for the first many distinct cells: most columns repeat a few values. */
export function remembering<T>(compute: (cell: Cell) => T): (cell: Cell) => T {
  const known = new Map<Cell, T>()
  return (cell) => {
    let value = known.get(cell)
    if (value === undefined) {
      value = compute(cell)
      if (known.size < MAX_REMEMBERED) known.set(cell, value)
    }
    return value
  }
}

/** A column's cells as one field sees them: with the person's fixes, then the lab's words translated. */
export class ColumnSource {
  readonly column: number
  readonly hasFixes: boolean
  readonly keepsText: boolean
  private readonly corrections: Correction[]
  private readonly translation: ((cell: Cell) => Cell) | null

  /** `fixes` are the sheet's. With a null `field`, all those of the column apply. */
  constructor(
    column: number,
    field: string | null,
    fixes: readonly Fix[],
    words: Record<string, string> = {},
  ) {
    this.column = column
    this.corrections = fixes
      .filter((fix) => fix.column === column && (fix.field === null || field === null || fix.field === field))
      .map(toCorrection)
    this.hasFixes = this.corrections.length > 0
    this.keepsText = this.corrections.some(({ keepInNotes }) => keepInNotes)

    const meanings = new Map<string, string>()
    for (const [word, meaning] of Object.entries(words)) meanings.set(fold(word), cleanText(meaning))
    // Words that differ only in case may mean different things: "m" for macho and "M" for morto.
    for (const [word, meaning] of Object.entries(words)) meanings.set(`=${word}`, cleanText(meaning))
    this.translation =
      meanings.size === 0
        ? null
        : remembering((cell) => {
            const text = shownText(cell)
            const meaning =
              meanings.get(`=${text}`) ?? meanings.get(fold(text)) ?? meanings.get(fold(cellText(cell)))
            return meaning === undefined ? cell : meaning || undefined
          })
  }

  get isAsInFile(): boolean {
    return !this.hasFixes && !this.translation
  }

  fixed(row: Row): Cell {
    let cell = row.cells[this.column]
    if (!this.hasFixes) return cell
    for (const correction of this.corrections)
      if (correction.applies(row.number, cell)) cell = correction.value
    return cell
  }

  /** Whether the person typed this row's cell in the review. */
  isFixed(row: Row): boolean {
    const cell = row.cells[this.column]
    return this.hasFixes && this.corrections.some((correction) => correction.applies(row.number, cell))
  }

  translate(cell: Cell): Cell {
    return this.translation && cell !== undefined ? this.translation(cell) : cell
  }

  cell(row: Row): Cell {
    return this.translate(this.fixed(row))
  }

  /** The file's own text, where a fix asked to keep it in the notes. */
  keptText(row: Row): string {
    let cell = row.cells[this.column]
    let keep = false
    for (const correction of this.corrections) {
      if (!correction.applies(row.number, cell)) continue
      cell = correction.value
      keep = correction.keepInNotes
    }
    return keep ? shownText(row.cells[this.column]) : ''
  }
}
