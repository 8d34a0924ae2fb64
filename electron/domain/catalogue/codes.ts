/*
 * The codes that go on labels. Each extends its parent's:
 *
 *   BIONABIO-K7M2-000041                      a host, numbered by the site K7M2
 *   BIONABIO-K7M2-000041-Sample-002           its second sample
 *   BIONABIO-K7M2-000041-Sample-002-A3        that sample's aliquot 3
 *   BIONABIO-K7M2-000041-Sample-002-A3-2      another aliquot 3, made after the first was removed
 *   BIONABIO-K7M2-000041-Sample-003-R4TW      a sample that the site R4TW added to that host
 *   BIONABIO-K7M2-000041-Sample-002-A4-R4TW   an aliquot that R4TW added to a sample of K7M2
 *   POOL-K7M2-000007                          a pool, which has no parent
 */

/** "A234" would read as an aliquot's number. */
const SITE = '(?!A\\d{3})[A-Z][A-Z0-9]{3}'
const SITE_CODE = new RegExp(`^${SITE}$`)
const SAMPLE_END = new RegExp(`-Sample-(\\d{3,9})(?:-(${SITE}))?$`)
const TUBE = new RegExp(`^(.+-Sample-\\d{3,9}(?:-${SITE})?)-A(\\d{1,6})(?:-(${SITE}))?(?:-\\d{1,6})?$`)

export function isSiteCode(text: string): boolean {
  return SITE_CODE.test(text)
}

export function catalogNumber(site: string, serial: number): string {
  return `BIONABIO-${site}-${String(serial).padStart(6, '0')}`
}

/** The parts of one of our catalogue numbers; null for any other text. */
export function splitCatalogNumber(text: string): { site: string; serial: number } | null {
  const match = /^BIONABIO-([A-Z0-9]+)-(\d{6,12})$/.exec(text)
  return match?.[1] ? { site: match[1], serial: Number(match[2]) } : null
}

/** `site` is given by a site that did not make the host. */
export function sampleId(hostCatalogNumber: string | null, serial: number, site?: string): string {
  return `${hostCatalogNumber ?? 'BIONABIO'}-Sample-${String(serial).padStart(3, '0')}${site ? `-${site}` : ''}`
}

/** The parts of one of our sample ids; null for a lab's own code. */
export function splitSampleId(text: string): { serial: number; site?: string } | null {
  const match = SAMPLE_END.exec(text)
  return match && { serial: Number(match[1]), site: match[2] }
}

/** `site` is given by a site that did not make the sample, and `use` counts the tubes that have had this number. */
export function tubeId(materialSampleId: string, aliquotNumber: number, site?: string, use = 1): string {
  return `${materialSampleId}-A${aliquotNumber}${site ? `-${site}` : ''}${use > 1 ? `-${use}` : ''}`
}

/** The parts of one of our tube codes. `number` is the one that the tube had when it got this code. */
export function splitTubeId(text: string): { sample: string; number: number; site?: string } | null {
  const match = TUBE.exec(text)
  return match?.[1] ? { sample: match[1], number: Number(match[2]), site: match[3] } : null
}

export function poolCode(site: string, serial: number): string {
  return `POOL-${site}-${String(serial).padStart(6, '0')}`
}

/** The parts of a pool's code, in any case; null for any other text. */
export function splitPoolCode(text: string): { site: string; serial: number } | null {
  const match = /^POOL-([A-Z0-9]{4})-(\d{6})$/.exec(text.toUpperCase())
  return match?.[1] ? { site: match[1], serial: Number(match[2]) } : null
}

/** Our codes are in capitals, save for one word; people and some scanners type them in any case. */
export function spellings(code: string): string[] {
  return [code, code.toUpperCase().replace('-SAMPLE-', '-Sample-')]
}

/** The row's UUID keeps two ids of one millisecond, or of two installations, apart. */
export function diagnosisId(milliseconds: number, uuid: string): string {
  return `DIAG-${milliseconds}-${uuid.slice(-12).toUpperCase()}`
}

/** Wherever a sample's id is asked for, the label of one of its tubes will do: it starts with that id. */
export function readLabel(text: string): { sample: string; tube?: string } {
  const [, code = text] = /^bionabio-/i.test(text) ? spellings(text) : []
  const sample = splitTubeId(code)?.sample
  return sample ? { sample, tube: code } : { sample: text }
}
