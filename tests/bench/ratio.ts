const ROUNDS = 5
const MAJORITY = (ROUNDS + 1) / 2

/** Nobody can tell such a read from a faster one, so it meets any ratio. */
export const INSTANT_MS = 50

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1]

/**
 * Judges the median of five rounds against `limit`. Three rounds on one side of it settle where that median lies, so the
 * rest are not run, and the figure given is the bound that those three set.
 */
export async function judgeRatio(label, limit, round) {
  const [met, missed] = [[], []]
  while (met.length < MAJORITY && missed.length < MAJORITY) {
    const ratio = await round()
    ;(ratio <= limit ? met : missed).push(ratio)
  }
  const isMet = met.length === MAJORITY
  const bound = isMet
    ? `at most ${Math.max(...met).toFixed(2)}`
    : `at least ${Math.min(...missed).toFixed(2)}`
  console.log(`${label}: ${bound} (target ${limit}): ${isMet ? 'met' : 'MISSED'}`)
  if (!isMet) process.exitCode = 1
}
