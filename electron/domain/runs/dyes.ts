/* An instrument names a dye by the filter that reads it: a FAM probe is "Green" on a Rotor-Gene, and a HEX probe "VIC" on a QuantStudio. */
import { squash } from '../text.ts'
import type { Target } from './assay.ts'

const CHANNELS = [
  /^(?:green|6?fam|sybr.*|evagreen)$/,
  /^(?:yellow|vic|hex|joe|vichex.*)$/,
  /^(?:orange|rox|texasred)$/,
  /^(?:red|cy5|quasar670)$/,
  /^(?:crimson|cy55|quasar705)$/,
]

/** The same for two dyes that one filter reads. Null for a dye that is not listed. */
export function channelOf(dye: string | null): number | null {
  const at = CHANNELS.findIndex((names) => names.test(squash(dye ?? '')))
  return at < 0 ? null : at
}

/** Two targets that one filter reads cannot be in one well, so each has wells of its own. */
export function sharesChannel(target: Target, targets: readonly Target[]): boolean {
  const filterOf = ({ dye }: Target) => channelOf(dye) ?? squash(dye ?? '')
  return target.dye !== null && targets.filter((each) => filterOf(each) === filterOf(target)).length > 1
}
