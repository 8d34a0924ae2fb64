import { type Kysely, type RawBuilder, sql } from 'kysely'
import type { RecordFilter } from '../../../domain/records/filter.ts'
import type { Summary } from '../../../domain/records/schemas.ts'
import { STATUSES, type StatusCode } from '../../../domain/records/status.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { chosenOwners, filteredRecords, ownedBy, type RowKind, type Viewer } from '../../store/list/filter.ts'
import { isTallied } from '../../store/list/version.ts'
import { talliesOf } from '../../store/tallies/read.ts'

export interface Scope {
  filter: RecordFilter
  viewer: Viewer
}

export function countWhere(condition: RawBuilder<unknown>): RawBuilder<number> {
  return sql`count(*) filter (where ${condition})`
}

export async function scanCount(
  db: Kysely<Tables>,
  { filter, viewer, kind }: Scope & { kind: RowKind },
): Promise<number> {
  // Every index holds the key, and the hosts with no sample have their own: neither count reads the table itself.
  const count = async (of: RowKind) =>
    (
      await filteredRecords(db, filter, viewer, of)
        .select(sql<number>`count(*)`.as('n'))
        .executeTakeFirstOrThrow()
    ).n
  return kind === 'samples' ? (await count('all')) - (await count('hosts')) : count(kind)
}

/** The tallies by stage, under the names that `records` gives the same things. */
function stages(db: Kysely<Tables>) {
  const columns = [
    'n',
    'owner_id',
    'key as species_key',
    sql`cast(detail as integer)`.as('progress'),
  ] as const
  return db.selectFrom(talliesOf(db, 'stage').select(columns).as('r'))
}

function sumWhere(condition: RawBuilder<unknown>): RawBuilder<number> {
  return sql`coalesce(sum(r.n) filter (where ${condition}), 0)`
}

export async function countRecords(db: Kysely<Tables>, scope: Scope & { kind: RowKind }): Promise<number> {
  if (!(await isTallied(db, scope.filter))) return scanCount(db, scope)
  const ofKind = { samples: sql`r.progress > 0`, hosts: sql`r.progress = 0`, all: sql`1 = 1` }[scope.kind]
  const { total } = await stages(db)
    .where(chosenOwners(scope.filter, scope.viewer))
    .select(sumWhere(ofKind).as('total'))
    .executeTakeFirstOrThrow()
  return total
}

/** The cards and the selector's counts, in one pass. */
function summaryColumns({ filter, viewer }: Scope, count: typeof countWhere) {
  const chosen = chosenOwners(filter, viewer)
  const at = (status: StatusCode) => count(sql`r.progress = ${STATUSES[status].progress} and ${chosen}`)
  return [
    count(sql`r.progress > 0 and ${chosen}`).as('total'),
    at('concluido').as('concluido'),
    at('aguardando_diagnostico').as('aguardando_diagnostico'),
    at('aguardando_amostra').as('aguardando_amostra'),
    sql<number>`count(distinct r.species_key) filter (where r.progress > 0 and ${chosen})`.as('especies'),
    count(sql`r.progress = 0 and ${chosen}`).as('sem_amostra'),
    count(sql`r.progress > 0 and ${ownedBy(viewer)}`).as('minhas'),
    count(sql`r.progress > 0`).as('todas'),
  ]
}

export function scanSummary(db: Kysely<Tables>, scope: Scope): Promise<Summary> {
  return filteredRecords(db, { ...scope.filter, filtro_responsavel: 'todas' }, scope.viewer, 'all')
    .select(summaryColumns(scope, countWhere))
    .executeTakeFirstOrThrow()
}

export async function summarise(db: Kysely<Tables>, scope: Scope): Promise<Summary> {
  if (!(await isTallied(db, scope.filter))) return scanSummary(db, scope)
  return stages(db).select(summaryColumns(scope, sumWhere)).executeTakeFirstOrThrow()
}
