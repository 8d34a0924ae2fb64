/* The changes that keep the notifiable findings true of what a change set did to the tests. */
import type { Kysely } from 'kysely'
import { v5 as derivedUuid, v7 as newUuid } from 'uuid'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { UNSETTLED, WHEN_BACK, WHEN_GONE } from '../../../domain/duties/findings.ts'
import { namesIn } from '../../../domain/duties/notifiable.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { listOf, rowsWhere, slices, valuesInUse } from '../rows/look-up.ts'
import type { Row } from '../rows/rows.ts'
import { type Matcher, type Positive, positivesOfPools, positivesOfSamples } from './positives.ts'

type Db = Kysely<Tables>
type Finding = Row<'finding'>

export interface FindingChange {
  uuid: string
  values: LooseValues
}

/** A finding's UUID follows from its test, so that two computers that see one positive make one finding. */
const NAMESPACE = '5b0c7a52-3c1e-4f0b-9a57-6f2d1c8e4b13'

async function findingsWhere(db: Db, column: string, values: Iterable<string>): Promise<Finding[]> {
  return (await rowsWhere(db, 'findings', column, values)) as unknown as Finding[]
}

/** The entries that cover a positive: one, or one for each agent of a coinfection. */
function entriesOf(positive: Positive, match: Matcher) {
  const first = match(positive)
  const agents = namesIn(positive.agent_found ?? '').flatMap((pathogen) => match({ pathogen }) ?? [])
  return first ? [first, ...agents.map(({ listed_name }) => ({ ...first, listed_name }))] : []
}

/**
 * A finding for each new positive that the list covers, by its target or by the agent found. Two genes of one pathogen
 * in one sample are one finding. `byName` holds the tests' UUIDs, and those of other pathogens are never read.
 */
export async function raisedFindings(
  db: Db,
  byName: ReadonlyMap<string, readonly string[]>,
  match: Matcher,
  isUndo: boolean,
): Promise<FindingChange[]> {
  const uuids = [...byName].flatMap(([pathogen, tests]) => (match({ pathogen }) ? tests : []))
  const positives = [
    ...(await positivesOfSamples(db, 'd.uuid', uuids)),
    ...(await positivesOfPools(db, uuids)),
  ]
  const notices = new Map(
    Array.from(new Set(positives.map(({ owner_id }) => owner_id)), (id) => [id, newUuid()]),
  )
  const raised = new Map<string, FindingChange>()
  for (const positive of positives.filter(({ counts }) => counts)) {
    const { test_uuid, sample_uuid, pool_uuid, subject, technique, event_date, owner_id } = positive
    for (const { listed_name, pathogen } of entriesOf(positive, match)) {
      const key = [sample_uuid, pool_uuid, listed_name, technique].join()
      if (raised.has(key)) continue
      raised.set(key, {
        uuid: derivedUuid([test_uuid, listed_name, pool_uuid && sample_uuid].join(), NAMESPACE),
        values: {
          ...{ test_uuid, sample_uuid, pool_uuid, subject, listed_name, pathogen, technique, event_date },
          ...{ notice_uuid: notices.get(owner_id), created_by_id: owner_id, state: 'open' },
        },
      })
    }
  }
  const changes = [...raised.values()]
  const stored = await findingsWhere(
    db,
    'uuid',
    changes.map(({ uuid }) => uuid),
  )
  const states = new Map(stored.map(({ uuid, state }) => [uuid, state]))
  return changes.flatMap((change) => {
    const state = states.get(change.uuid)
    if (!state) return change
    // What an undo brings back is no news to whoever dismissed it.
    return state === 'dismissed' && !isUndo
      ? { uuid: change.uuid, values: { ...UNSETTLED, state: 'open' } }
      : []
  })
}

/** A positive that arrived with its retest, as in an import, raised nothing then. These tests have lost theirs. */
export async function positivesLeftStanding(db: Db, ids: ReadonlySet<number>) {
  const pages = []
  for (const slice of slices([...ids]))
    pages.push(
      await db
        .selectFrom('diagnoses as d')
        .leftJoin('findings', 'findings.test_uuid', 'd.uuid')
        .select(['d.uuid', 'd.patogeno_scientific_name', 'd.agent_found'])
        .where('d.id', 'in', listOf(db, slice))
        .where('d.sample_attribute', '=', 'positivo')
        .where('d.origin_lab', 'is', null)
        .where('findings.id', 'is', null)
        .execute(),
    )
  return pages.flat()
}

/**
 * Of samples that left the bin, the positives that no finding speaks for, such as a partner's that was accepted meanwhile.
 * Ask after `recheckedFindings`, which brings back those that had one.
 */
export async function positivesOutOfBin(
  db: Db,
  sampleUuids: readonly string[],
  matcher: () => Promise<Matcher>,
): Promise<Positive[]> {
  const positives = await positivesOfSamples(db, 's.uuid', sampleUuids)
  if (positives.length === 0) return []
  const match = await matcher()
  const findings = await findingsWhere(
    db,
    'sample_uuid',
    positives.map(({ sample_uuid }) => sample_uuid),
  )
  const spokenFor = new Set(
    findings
      .filter(({ pool_uuid, state }) => !pool_uuid && !WHEN_BACK[state])
      .map(({ sample_uuid, listed_name, technique }) => [sample_uuid, listed_name, technique].join()),
  )
  return positives.filter(
    (test) =>
      !test.origin_lab && !spokenFor.has([test.sample_uuid, match(test)?.listed_name, test.technique].join()),
  )
}

/** The positive on which a sample's finding now rests: its own, or one that repeats or confirms it. */
function supportOf(
  finding: Finding,
  own: Positive | undefined,
  ofSample: readonly Positive[],
  match: Matcher,
) {
  const isCovered = (test: Positive): boolean =>
    (test.agent_found ?? test.pathogen) === finding.pathogen || match(test, finding.listed_name) !== undefined
  const stillPositive = own !== undefined && isCovered(own)
  if (stillPositive && own.counts) return own
  // Another positive has a finding of its own, and opens no second one.
  if (WHEN_BACK[finding.state] === 'open') return undefined
  return ofSample.find(
    (other) => other.counts && isCovered(other) && (stillPositive || other.technique === finding.technique),
  )
}

/** Withdraws or retracts the findings whose positive is gone, and brings back those whose positive is back. `uuids` are of samples or tests. */
export async function recheckedFindings(
  db: Db,
  uuids: readonly string[],
  matcher: () => Promise<Matcher>,
): Promise<FindingChange[]> {
  const both = [
    ...(await findingsWhere(db, 'sample_uuid', uuids)),
    ...(await findingsWhere(db, 'test_uuid', uuids)),
  ]
  const findings = [...new Map(both.map((finding) => [finding.uuid, finding])).values()]
  if (findings.length === 0) return []
  const match = await matcher()
  const tests = findings.map(({ test_uuid }) => test_uuid)
  const own = new Map((await positivesOfSamples(db, 'd.uuid', tests)).map((test) => [test.test_uuid, test]))
  const bySample = Map.groupBy(
    await positivesOfSamples(
      db,
      's.uuid',
      findings.map(({ sample_uuid }) => sample_uuid),
    ),
    ({ sample_uuid }) => sample_uuid,
  )
  // A pool's result is never edited.
  const ofPools = await valuesInUse(db, 'pool_results', 'uuid', tests)
  return findings.map((finding) => {
    const { uuid, test_uuid, sample_uuid, pool_uuid } = finding
    const support = pool_uuid
      ? undefined
      : supportOf(finding, own.get(test_uuid), bySample.get(sample_uuid) ?? [], match)
    const state = (support || ofPools.has(test_uuid) ? WHEN_BACK : WHEN_GONE)[finding.state]
    const followed = support && {
      sample_uuid: support.sample_uuid,
      subject: support.subject,
      ...(support.test_uuid === test_uuid && {
        pathogen: match(support, finding.listed_name)?.pathogen ?? finding.pathogen,
        technique: support.technique,
        event_date: support.event_date,
      }),
    }
    return { uuid, values: { ...followed, ...(state === 'open' && UNSETTLED), ...(state && { state }) } }
  })
}

/** The codes of the pools that gave the positives which these changes find gone. */
export async function poolsBehind(db: Db, changes: readonly FindingChange[]): Promise<string[]> {
  const gone = changes.filter(({ values }) => values.state === 'withdrawn')
  const findings = await findingsWhere(
    db,
    'uuid',
    gone.map(({ uuid }) => uuid),
  )
  const tests = await rowsWhere(
    db,
    'diagnoses',
    'uuid',
    findings.map(({ test_uuid }) => test_uuid),
    ['pool_code'],
  )
  return tests.flatMap(({ pool_code }) => (pool_code ? String(pool_code) : []))
}
