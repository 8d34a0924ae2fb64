import { type Kysely, sql } from 'kysely'
import { type Columns, columnsOfObjects, columnsOfRows } from '../../platform/db/columns.ts'
import type { Tx } from '../../platform/db/store.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { createFlattener, type FlatRecord } from './flatten.ts'
import { groupPathogens } from './pathogen-groups.ts'
import { indexedWords } from './search.ts'
import { readSources } from './sources.ts'
import type { RecordRow } from './tables.ts'
import { Combinations } from './traits.ts'
import { loadVocabularies } from '../rows/vocabularies.ts'
import { listOf, slices } from '../rows/look-up.ts'
import { tallyRound, TallyUpdate } from '../tallies/update.ts'
import { municipalityPoint } from '../../../domain/places/points.ts'

/** Few enough that a part's rows are let go before the garbage collector has to move them. */
const HOSTS_PER_CHUNK = 500
/** The search index writes a segment at the end of each statement, and many small ones must be merged. */
const RECORDS_PER_SEGMENT = 4000

const TEST_COLUMNS = [
  'seq',
  'pathogen_key',
  'pathogen',
  'result',
  'positives',
  'negatives',
  'inconclusives',
  'technique',
  'serology',
]

type Previous = Pick<RecordRow, 'seq' | 'modified' | 'total_aliquotas' | 'total_diagnosticos'>

function identity(row: Pick<RecordRow, 'host_id' | 'sample_id'>): number {
  return row.sample_id ?? -row.host_id
}

async function removeRows({ db, dialect }: Tx, hostIds: readonly number[]): Promise<Map<number, Previous>> {
  const ofHosts = db.selectFrom('records').where('host_id', 'in', listOf(db, hostIds))
  const rows = await ofHosts
    .select(['seq', 'host_id', 'sample_id', 'modified', 'total_aliquotas', 'total_diagnosticos'])
    .execute()
  if (rows.length > 0) {
    await db.deleteFrom('record_tests').where('seq', 'in', ofHosts.select('seq')).execute()
    if (dialect === 'sqlite')
      await db.deleteFrom('record_search').where('rowid', 'in', ofHosts.select('seq')).execute()
    await db.deleteFrom('records').where('host_id', 'in', hostIds).execute()
  }
  return new Map(rows.map((row) => [identity(row), row]))
}

/** A record that did not change keeps its place in the list, though another of its host's did. */
function inherit(row: RecordRow, previous: Previous | undefined, now: string): void {
  if (!previous || row.modified > previous.modified) return
  if (
    row.total_aliquotas === previous.total_aliquotas &&
    row.total_diagnosticos === previous.total_diagnosticos
  ) {
    row.seq = previous.seq
    row.modified = previous.modified
  } else {
    // What was deleted left no date behind.
    row.modified = now
  }
}

function testColumns(records: FlatRecord[]): Columns {
  const rows = records.flatMap(({ row, tests }) =>
    tests.map((test) => [
      row.seq,
      test.pathogen_key,
      test.pathogen,
      test.result,
      test.positives,
      test.negatives,
      test.inconclusives,
      test.technique,
      test.serology,
    ]),
  )
  return columnsOfRows(TEST_COLUMNS, rows)
}

async function insertRows(tx: Tx, records: FlatRecord[]): Promise<void> {
  if (records.length === 0) return
  await tx.insertColumns('records', columnsOfObjects(records.map(({ row }) => row)))
  await tx.insertColumns('record_tests', testColumns(records))
}

type SearchEntry = [seq: number, words: string]

async function indexWords({ db }: Tx, entries: readonly SearchEntry[]): Promise<void> {
  if (entries.length === 0) return
  await sql`insert into record_search (rowid, words)
    select value ->> 0, value ->> 1 from jsonb_each(${JSON.stringify(entries)})`.execute(db)
}

export async function lastSeq(db: Kysely<Tables>): Promise<number> {
  const last = await db.selectFrom('records').select('seq').orderBy('seq', 'desc').limit(1).executeTakeFirst()
  return last?.seq ?? 0
}

/**
 * Rebuilds the records list's rows for these hosts, from what the transaction now holds, and keeps the tallies true. A
 * host may be gone. `onProgress` is told how many are done before each part, and may stop the work by throwing.
 */
export async function refreshRecords(
  tx: Tx,
  hostIds: readonly number[],
  onProgress?: (done: number) => Promise<void>,
): Promise<void> {
  const flatten = createFlattener(municipalityPoint, await loadVocabularies(tx.db))
  const now = new Date().toISOString()
  const sorted = [...new Set(hostIds)].sort((a, b) => a - b)
  const round = await tallyRound(tx.db)
  const tallies = new TallyUpdate(tx, round)
  const [traits, work] = [new Combinations(tx, 'record_traits'), new Combinations(tx, 'record_work')]
  const unindexed: SearchEntry[] = []
  let seq = await lastSeq(tx.db)
  let done = 0
  for (const chunk of slices(sorted, HOSTS_PER_CHUNK)) {
    await onProgress?.(done)
    const sources = await readSources(tx.db, chunk)
    const tested = [...sources.diagnosesOf.values()]
      .flat()
      .flatMap((test) => test.patogeno_scientific_name || [])
    const records = flatten(sources, await groupPathogens(tx, new Set(tested)))
    const traitsIds = await traits.idsOf(records.map((record) => record.traits))
    const workIds = await work.idsOf(records.map((record) => record.work))
    records.forEach(({ row }, at) => {
      row.traits_id = traitsIds[at] ?? 0
      row.work_id = workIds[at] ?? 0
      row.tally_round = round
    })
    await tallies.replace(chunk, records)
    const previous = await removeRows(tx, chunk)
    for (const { row } of records) inherit(row, previous.get(identity(row)), now)
    records.sort((a, b) => Number(a.row.modified > b.row.modified) - Number(a.row.modified < b.row.modified))
    for (const { row } of records) row.seq ||= ++seq
    await insertRows(tx, records)
    if (tx.dialect === 'sqlite')
      for (const { row } of records) unindexed.push([row.seq, indexedWords(row.search_text)])
    if (unindexed.length >= RECORDS_PER_SEGMENT) await indexWords(tx, unindexed.splice(0))
    done += chunk.length
  }
  await indexWords(tx, unindexed)
  await tallies.write()
  await touchRecords(tx.db)
}

/** Moves `recordsVersion` on. */
async function touchRecords(db: Kysely<Tables>): Promise<void> {
  await db
    .updateTable('counters')
    .set((eb) => ({ value: eb('value', '+', 1) }))
    .where('name', '=', 'records_version')
    .execute()
}

/** Changes with every write to a host, sample, aliquot or diagnosis, in any process. */
export async function recordsVersion(db: Kysely<Tables>): Promise<number> {
  const { value } = await db
    .selectFrom('counters')
    .select('value')
    .where('name', '=', 'records_version')
    .executeTakeFirstOrThrow()
  return value
}
