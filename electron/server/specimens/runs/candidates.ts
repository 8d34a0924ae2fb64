import { sql } from 'kysely'
import { holdsSubject, MAX_WELLS } from '../../../domain/runs/layout.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { filteredRecords, viewerOf } from '../../store/list/filter.ts'
import { listOf } from '../../store/rows/look-up.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { fold } from '../../../domain/text.ts'
import { countOf } from '../deposit/requests.ts'
import { membersOf } from '../pools/members.ts'
import { contentOf } from './read.ts'
import { firstTubes, presentSubject, readSubjects } from './subjects.ts'

/** The samples that an open run of the group is already testing for the pathogen, alone or in a pool. */
async function underWay(db: Db, actor: Actor, pathogen: string): Promise<number[]> {
  const open = db
    .selectFrom('runs')
    .selectAll()
    .where('created_by_id', 'in', actor.ownerIds)
    .where('released_at', 'is', null)
  const ids: number[] = []
  for (const row of await open.execute()) {
    const { rules, wells } = await contentOf(db, row)
    if (!rules.targets.some((target) => fold(target.pathogen ?? '') === fold(pathogen))) continue
    const subjects = [...(await readSubjects(db, actor, wells.filter(holdsSubject))).values()]
    const pooled = await membersOf(
      db,
      subjects.flatMap(({ kind, uuid }) => (kind === 'pool' ? uuid : [])),
    )
    ids.push(
      ...subjects.flatMap(({ record_id }) => record_id ?? []),
      ...pooled.map(({ sample_id }) => sample_id),
    )
  }
  return ids
}

/** A sample with no tubes is its own. */
const SOMETHING_AT_HAND = sql<boolean>`(r.has_aliquots = 0 or exists (select 1 from aliquots a
  where a.sample_id = r.sample_id and coalesce(a.tube_status, 'armazenado') = 'armazenado'))`

export const candidateRoutes = {
  async 'runs.candidates'({ ctx, actor, query: { which, ...filter } }) {
    const db = ctx.db.read
    const result = which === 'untested' ? 'sem_teste' : 'inconclusivo'
    const records = filteredRecords(
      db,
      { ...filter, result, filtro_responsavel: 'minhas' },
      viewerOf(ctx, actor),
    )
      .where(SOMETHING_AT_HAND)
      .where('r.sample_id', 'not in', listOf(db, [0, ...(await underWay(db, actor, filter.pathogen))]))
    const rows = await records.select('r.sample_id').orderBy('r.sample_id').limit(MAX_WELLS).execute()
    const refs = await firstTubes(
      db,
      rows.flatMap(({ sample_id }) => sample_id ?? []),
    )
    const results = [...(await readSubjects(db, actor, refs)).values()].map(presentSubject)
    return { results, count: await countOf(records) }
  },
} satisfies Routes
