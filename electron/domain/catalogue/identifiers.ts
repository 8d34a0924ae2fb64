import { fold } from '../text.ts'

export function catalogNumber(site: string, serial: number): string {
  return `BIONABIO-${site}-${String(serial).padStart(6, '0')}`
}

/** The parts of one of our catalogue numbers; null for any other text. */
export function splitCatalogNumber(text: string): { site: string; serial: number } | null {
  const match = /^BIONABIO-([A-Z0-9]+)-(\d{6,12})$/.exec(text)
  return match?.[1] ? { site: match[1], serial: Number(match[2]) } : null
}

export function sampleId(hostCatalogNumber: string | null, serial: number): string {
  return `${hostCatalogNumber ?? 'BIONABIO'}-Sample-${String(serial).padStart(3, '0')}`
}

/** The serial in one of our sample ids; null for a lab's own code. */
export function sampleSerial(text: string): number | null {
  const match = /-Sample-(\d{3,9})$/.exec(text)
  return match ? Number(match[1]) : null
}

/** The row's UUID keeps two ids of one millisecond, or of two installations, apart. */
export function diagnosisId(milliseconds: number, uuid: string): string {
  return `DIAG-${milliseconds}-${uuid.slice(-12).toUpperCase()}`
}

/** What a tube's label encodes. */
export function tubeId(materialSampleId: string, aliquotNumber: number): string {
  return `${materialSampleId}-A${aliquotNumber}`
}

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
