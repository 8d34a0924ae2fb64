import { fold } from '../text.ts'

function joinKey(parts: readonly (string | null | undefined)[]): string {
  return parts.map((part) => fold(part ?? '')).join('\t')
}

type Part = string | null

/** A lab's own host id is unique within institution and project, whatever the case and accents. Another lab's ids take none of ours. */
export function hostKey(host: {
  institution_code?: Part
  project?: Part
  other_catalog_numbers?: Part
  origin_lab?: Part
}): string | null {
  return host.other_catalog_numbers && !host.origin_lab
    ? joinKey([host.other_catalog_numbers, host.institution_code, host.project])
    : null
}

const LEADING_ZEROS = /(?<!\d[.,]?)0+(?=\d)/g

/** The name of a freezer, a rack or a box as it stands in a `boxKey`. */
export function placeKey(name: Part | undefined): string {
  return fold(name ?? '').replace(LEADING_ZEROS, '')
}

/** Excel drops the zero of a box typed as `01`, and so do people: `Cx 01` is `cx 1`. That of `1.05` counts. */
export function boxKey(tube: { freezer?: Part; rack?: Part; box?: Part }): string | null {
  if (!tube.freezer || !tube.box) return null
  return joinKey([tube.freezer, tube.rack, tube.box]).replace(LEADING_ZEROS, '')
}
