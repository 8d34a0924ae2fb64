import type { SheetBuilder } from './sheet-builder.ts'
import { textCell } from './xml.ts'

/** A stretch of a cell's text. One with no font of its own has no `struck`, and follows the cell's style. */
export interface TextRun {
  text: string
  struck?: boolean
}

const joined = (runs: readonly TextRun[]): string | undefined =>
  textCell(runs.map(({ text }) => text).join(''))

/** Sets a cell of several runs: 32 struck out and then 35 leaves "35". */
export function setRuns(
  builder: SheetBuilder,
  column: number,
  runs: readonly TextRun[],
  cellStruck: boolean,
): void {
  const whole = joined(runs)
  const left = joined(runs.filter(({ struck = cellStruck }) => !struck))
  builder.set(column, whole)
  if (left !== whole) builder.strike(column, left)
}

/** The runs of a binary workbook's text, from where each font starts. */
export function runsFrom(text: string, starts: readonly { at: number; struck: boolean }[]): TextRun[] {
  return [
    { text: text.slice(0, starts[0]?.at) },
    ...starts.map(({ at, struck }, index) => ({ text: text.slice(at, starts[index + 1]?.at), struck })),
  ]
}
