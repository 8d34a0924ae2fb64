/** Of a saved figure or table. The window itself is always in Portuguese. */
export type Language = 'pt' | 'en'

export type Words = Record<Language, string>

export const FIGURE_DPI = 300

const LOCALES: Words = { pt: 'pt-BR', en: 'en-US' }

export function formatNumber(value: number, language: Language, options?: Intl.NumberFormatOptions): string {
  return value.toLocaleString(LOCALES[language], { maximumFractionDigits: 6, ...options })
}

/** A proportion as a percentage, without the sign. A rare positive is not 0, nor a rare negative 100. */
export function formatPercent(proportion: number, language: Language): string {
  const percent = 100 * proportion
  if (percent > 0 && percent < 1)
    return percent.toLocaleString(LOCALES[language], { maximumSignificantDigits: 2 })
  const shown = percent < 100 ? Math.min(percent, 99.9) : percent
  return formatNumber(shown, language, { minimumFractionDigits: 1, maximumFractionDigits: 1 })
}

/** From 0 to the first that reaches `most`, in up to five steps of 1, 2 or 5 times a power of ten, and no less than `least`. */
export function roundTicks(most: number, least = 0): number[] {
  const rough = Math.max(most / 5, least)
  const power = 10 ** Math.floor(Math.log10(rough))
  const step = power * ([1, 2, 5].find((times) => times * power >= rough * (1 - 1e-9)) ?? 10)
  const steps = Math.max(1, Math.ceil(most / step - 1e-9))
  return Array.from({ length: steps + 1 }, (_, at) => Number((at * step).toPrecision(12)))
}
