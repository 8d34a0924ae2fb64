import { deepStrictEqual } from 'node:assert'
import { setTimeout as sleep } from 'node:timers/promises'
import { viewAround } from '../../electron/domain/records/map.ts'
import { writeSetting } from '../../electron/server/platform/settings/settings.ts'
import { refreshRecords } from '../../electron/server/store/list/refresh.ts'
import { LIST_VERSION } from '../../electron/server/store/list/version.ts'
import { COMMON, RARE } from '../support/many-records.ts'
import { seedRecord } from '../support/records.ts'
import { comparable } from '../support/tallies.ts'
import { INSTANT_MS, median } from './ratio.ts'

const SHARE_OF_SCAN = 0.1
const ROUNDS = 5
const MAX_HOLD_MS = 500
const PROBE_EVERY_MS = 200

const PANEL = '/api/statistics/detailed/?detection=direct&captive=false'

/** As the window asks for them. */
const READS = {
  panel: PANEL,
  cards: '/api/ext/records/summary/',
  count: '/api/registros/?page_size=1',
  'filter options': '/api/registros/filter-options/',
  map: '/api/ext/records/map/',
  'map of a region': `/api/ext/records/map/?zoom=8&view=${viewAround(8, { south: -24.1, west: -52.3, north: -19.4, east: -41.2 })}`,
  'public statistics': '/api/statistics/general/',
}

export async function time(client, path) {
  const started = performance.now()
  const reply = await client.get(path)
  if (reply.status !== 200) throw new Error(`${path}: ${reply.status} ${JSON.stringify(reply.body)}`)
  return { ms: performance.now() - started, body: reply.body }
}

/** While the list is marked as being rebuilt, the same routes scan. Refreshing no host outdates what they remember. */
async function scanning({ ctx }, read) {
  const mark = (version) => ctx.db.write((tx) => writeSetting(tx.db, 'list_version', version))
  await mark(0)
  await ctx.db.write((tx) => refreshRecords(tx, []))
  return read().finally(() => mark(LIST_VERSION))
}

/**
 * Each read comes right after a save, so no remembered result answers it. The scan is dear and steady, so it runs once,
 * after the last of them, and must give the same answer.
 */
export async function judgeTallies({ server, owners }) {
  for (const [name, path] of Object.entries(READS)) {
    const rounds = []
    while (rounds.length < ROUNDS) {
      await seedRecord(server, owners.common)
      rounds.push(await time(owners.common, path))
    }
    const scanned = await scanning(server, () => time(owners.common, path))
    deepStrictEqual(...comparable(rounds.at(-1).body, scanned.body))
    const ms = median(rounds.map((round) => round.ms))
    const share = ms / scanned.ms
    const verdict = share <= SHARE_OF_SCAN ? 'met' : ms < INSTANT_MS ? `under ${INSTANT_MS} ms` : 'MISSED'
    console.log(
      `The ${name}: ${ms.toFixed(1)} ms, ${share.toFixed(3)} of the scan's ${scanned.ms.toFixed(0)} (target ${SHARE_OF_SCAN}): ${verdict}`,
    )
    if (verdict === 'MISSED') process.exitCode = 1
  }
}

/** One person's filters scan most of the records, while another at the same address keeps asking the same routes. */
export async function judgeHold({ server, owners }) {
  const narrow = new URLSearchParams({ project: RARE.project })
  const wide = new URLSearchParams({ uf: COMMON.uf })
  const analyses = (filter) => [`${PANEL}&${filter}`, `${READS.map}?${filter}`]
  const small = [PANEL, READS.map, ...analyses(narrow)]
  // The reader threads are started, as they are after a minute of use.
  await Promise.all(Object.values(owners).flatMap((person) => small.map((path) => time(person, path))))

  let longest
  const analysis = Promise.all(analyses(wide).map((path) => time(owners.common, path))).then(
    (replies) => (longest = Math.max(...replies.map(({ ms }) => ms))),
  )
  const waits = []
  while (longest === undefined) {
    await seedRecord(server, owners.rare)
    for (const path of small) waits.push((await time(owners.rare, path)).ms)
    await Promise.race([analysis, sleep(PROBE_EVERY_MS)])
  }
  const hold = Math.max(...waits)
  console.log(
    `During one person's analysis of ${longest.toFixed(0)} ms, another's ${waits.length} panels and maps took up to ${hold.toFixed(0)} ms (target ${MAX_HOLD_MS}): ${hold <= MAX_HOLD_MS ? 'met' : 'MISSED'}`,
  )
  if (hold > MAX_HOLD_MS) process.exitCode = 1
}
