import { formatNumber, type Language, roundTicks } from './language.ts'

/** The values above the class before it, and up to `upTo`. */
export interface MapClass {
  upTo: number
  label: string
}

/** Zero is a class by itself, since one positive in a thousand is not none. The rest are round and equal. */
export function proportionClasses(proportions: readonly number[], language: Language): MapClass[] {
  const most = 100 * Math.max(0, ...proportions)
  const limits = most > 0 ? roundTicks(most) : [0]
  return limits.map((limit, at) => ({
    upTo: limit / 100 + (at > 0 ? 1e-12 : 0),
    label:
      at === 0
        ? '0'
        : `> ${formatNumber(limits[at - 1] ?? 0, language)} ${language === 'pt' ? 'a' : 'to'} ${formatNumber(limit, language)}`,
  }))
}

/** One UF often has a hundred times another's effort, so beyond a few hundred each class is a multiple of the last. */
export function effortClasses(counts: readonly number[], language: Language): MapClass[] {
  const most = Math.max(1, ...counts)
  const powers = Array.from({ length: Math.ceil(Math.log10(most)) }, (_, at) => 10 ** (at + 1))
  const limits =
    most > 200
      ? powers.flatMap((power) => (powers.length <= 3 ? [power / 2, power] : power)).slice(-6)
      : roundTicks(most, 1).slice(1)
  return limits
    .map((upTo, at) => ({ upTo, from: (limits[at - 1] ?? 0) + 1 }))
    .filter(({ from }) => from <= most)
    .map(({ upTo, from }) => ({
      upTo,
      label: [...new Set([from, upTo])].map((it) => formatNumber(it, language)).join('–'),
    }))
}
