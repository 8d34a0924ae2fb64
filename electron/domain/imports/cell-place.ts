/** A, B … Z, AA: the letter of a column counted from 0. */
export function columnLetter(column: number): string {
  const letter = String.fromCharCode(65 + (column % 26))
  return column < 26 ? letter : columnLetter(Math.floor(column / 26) - 1) + letter
}

/** `Hospedeiros!F12`. A problem of a whole row is placed at its first cell. */
export function cellPlace(sheet: string, column: number | null, row: number): string {
  return `${sheet}!${columnLetter(column ?? 0)}${row}`
}
