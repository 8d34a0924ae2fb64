import type { Term } from '../catalogue/vocabularies.ts'
import { fold } from '../text.ts'

/** An antibody says that the animal once met the pathogen; any other technique finds the pathogen itself. */
export const DETECTIONS = ['direct', 'serology'] as const

export type Detection = (typeof DETECTIONS)[number]

export const DETECTION_LABELS: Record<Detection | 'all', string> = {
  direct: 'Detecção direta',
  serology: 'Sorologia',
  all: 'Direta ou sorologia',
}

const FINDS_ANTIBODIES =
  /s[eo]ro(log|diagn)|anti(corpo|bod)|neutraliza|aglutinacao|imunodifusao|fixacao d[eo] complemento|imunofluorescencia indireta|western|im+unoblot|\b([a-z]?elisa|eia|clia|[pf]rnt\d*|s?vnt?|sn|rffit|favn|r?ifi|ifat?|mat|sam|idga|ih|hi|hai|ig[gmy])\b/
const FINDS_THE_AGENT = /antigen|\b(ag|ns1|pcr)\b/

/** What a technique's name or code suggests: 'elisa_igg' is serology. */
export function detectionByName(technique: string): Detection {
  const name = fold(technique).replaceAll('_', ' ')
  return FINDS_ANTIBODIES.test(name) && !FINDS_THE_AGENT.test(name) ? 'serology' : 'direct'
}

/** As an administrator said, or else by its name, as for one that came in a partner's package. */
export function detectionOf(techniques: readonly Term[], code: string): Detection {
  return techniques.find((term) => term.code === code)?.detection ?? detectionByName(code)
}
