import { fold, squash } from '../../electron/domain/text.ts'
import { readClusters, scanClusters } from '../../electron/server/reports/records/clusters.ts'
import { readFilterOptions, scanFilterOptions } from '../../electron/server/reports/records/filter-options.ts'
import {
  countRecords,
  scanCount,
  scanSummary,
  summarise,
} from '../../electron/server/reports/records/totals.ts'
import { readGeneralTotals, scanGeneralTotals } from '../../electron/server/reports/statistics/general.ts'
import { readSurveillance, scanSurveillance } from '../../electron/server/reports/statistics/surveillance.ts'

/** Each read that the tallies answer, and the scan that must agree with it. */
export const TALLIED_READS = {
  panel: [readSurveillance, scanSurveillance],
  cards: [summarise, scanSummary],
  count: [countRecords, scanCount],
  options: [readFilterOptions, scanFilterOptions],
  map: [readClusters, scanClusters],
  statistics: [readGeneralTotals, scanGeneralTotals],
}

const NAMES = ['nome', 'especies', 'responsaveis', 'projetos', 'patogenos', 'taxons']

/** Either may give any of a name's spellings. */
function levelled(key, value) {
  const level = key === 'licencas' ? squash : NAMES.includes(key) ? fold : null
  if (!level) return value
  if (Array.isArray(value)) return value.map(level).sort()
  return typeof value === 'string' ? level(value) : value
}

/** The tallies add up degrees to seven places. */
const DEGREES_APART = 1e-7

/** The two answers, made to be equal if they say the same. */
export function comparable(tallied, scanned) {
  const [ours, oracle] = [tallied, scanned].map((answer) => JSON.parse(JSON.stringify(answer), levelled))
  for (const [at, cluster] of (ours.clusters ?? []).entries()) {
    for (const axis of ['latitude', 'longitude']) {
      const exact = oracle.clusters[at]?.[axis]
      if (Math.abs(cluster[axis] - exact) < DEGREES_APART) cluster[axis] = exact
    }
  }
  return [ours, oracle]
}
