/*
 * Distinct animals do not add up. A bat that Ana found negative in the wild, and Bruno positive in a zoo, is one
 * negative for Ana, one negative among wild animals and one positive in all. So animals are tallied by profile: what
 * was found in them, for whom and how. Whoever reads a tally takes from each profile the findings that concern them.
 */

/** From the least telling. An animal is positive if any test of its is, and inconclusive only if all are. */
export const RESULTS = ['inconclusives', 'negatives', 'positives'] as const

export type Result = (typeof RESULTS)[number]

/** Whose record it is, whether the animal was captive, and whether the test finds antibodies. */
export interface Circumstances {
  owner_id: number
  captive: number
  serology: number
}

/** A single finding is also a profile. */
export function findingOf(
  { owner_id, captive }: Omit<Circumstances, 'serology'>,
  serology: number,
  result: Result,
) {
  return `${owner_id}.${captive}.${serology}.${RESULTS.indexOf(result)}`
}

export function profileOf(findings: readonly string[]): string {
  const [first = ''] = findings
  return findings.every((finding) => finding === first) ? first : [...new Set(findings)].sort().join(' ')
}

/** The result of the findings that `concern` the reader; undefined where none does. */
export function resultIn(
  profile: string,
  concern: (circumstances: Circumstances) => boolean,
): Result | undefined {
  const ranks = profile.split(' ').map((finding) => {
    const [owner_id = 0, captive = 0, serology = 0, rank = 0] = finding.split('.').map(Number)
    return concern({ owner_id, captive, serology }) ? rank : -1
  })
  return RESULTS[Math.max(...ranks)]
}
