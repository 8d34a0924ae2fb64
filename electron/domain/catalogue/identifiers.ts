import { fold } from '../text.ts'

function joinKey(parts: readonly (string | null | undefined)[]): string {
  return parts.map((part) => fold(part ?? '')).join('\t')
}

type Part = string | null

/** A lab's own host id is unique within institution and project, whatever the case and accents. */
export function hostKey(host: {
  institution_code?: Part
  project?: Part
  other_catalog_numbers?: Part
}): string | null {
  return host.other_catalog_numbers
    ? joinKey([host.other_catalog_numbers, host.institution_code, host.project])
    : null
}

export function boxKey(tube: { freezer?: Part; rack?: Part; box?: Part }): string | null {
  return tube.freezer && tube.box ? joinKey([tube.freezer, tube.rack, tube.box]) : null
}
