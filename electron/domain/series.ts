const LAST_NUMBER = /^(.*?)(\d+)(\D*)$/s
/** "MZ-012/2026" counts animals, not years. */
const NUMBER_BEFORE_YEAR = /^(.*?)(\d+)(\/(?:19|20)\d\d)$/s

/** The text `steps` further along its series, keeping its zeros: MZ-099, MZ-100. One with no number stays as it is. */
export function stepSeries(text: string, steps: number): string {
  const [, before, digits, after] = NUMBER_BEFORE_YEAR.exec(text) ?? LAST_NUMBER.exec(text) ?? []
  if (digits === undefined) return text
  return `${before}${String(BigInt(digits) + BigInt(steps)).padStart(digits.length, '0')}${after}`
}
