import { deepStrictEqual } from 'node:assert'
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
import { refreshRecords } from '../../electron/server/store/list/refresh.ts'
import { startRound } from '../../electron/server/store/tallies/update.ts'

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

export function storedTallies(db) {
  return Promise.all(
    ['tallies', 'map_tallies'].map(async (table) =>
      (await db.selectFrom(table).selectAll().execute()).map((row) => JSON.stringify(row)).sort(),
    ),
  )
}

/**
 * The scan reads the list, so it agrees with the tallies even where a write forgot both. This counts again from the
 * hosts, samples and tests themselves, in a transaction that it gives up.
 */
export async function requireTrueTallies({ ctx }, when) {
  const counted = []
  const givenUp = new Error('Only counted')
  await ctx.db
    .write(async (tx) => {
      counted.push(await storedTallies(tx.db))
      await startRound(tx)
      const hosts = await tx.db.selectFrom('hosts').select('id').execute()
      await refreshRecords(
        tx,
        hosts.map(({ id }) => id),
      )
      counted.push(await storedTallies(tx.db))
      throw givenUp
    })
    .catch((error) => {
      if (error !== givenUp) throw error
    })
  const [kept, afresh] = counted.map((tables) => new Set(tables.flat()))
  deepStrictEqual({ [when]: [...kept.difference(afresh)] }, { [when]: [...afresh.difference(kept)] })
}
