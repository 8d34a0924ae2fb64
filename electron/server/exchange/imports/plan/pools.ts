/*
 * Pools come back from an export by their UUIDs, and a stored one never changes. A pool belongs to the owners of its tubes,
 * so it is planned after them, and only with one of them. A result gives no diagnoses here: the file has those already.
 */
import { splitPoolCode } from '../../../../domain/catalogue/codes.ts'
import type { Entity } from '../../../../domain/catalogue/entities.ts'
import { changedFields } from '../../../../domain/catalogue/rules.ts'
import { membersOf } from '../../../specimens/pools/members.ts'
import { type Cells, listOf, parsedRowsWhere, textOf } from '../../../store/rows/look-up.ts'
import { pick } from '../../../store/rows/rows.ts'
import { loadCodes } from './codes.ts'
import { findNamedTubes, type NamedTube } from './named-tubes.ts'
import type { Planner, Planning } from './planning.ts'
import {
  CREATED,
  type Failure,
  isFailure,
  refuse,
  refuseIncomplete,
  type RowResult,
  SeenKeys,
} from './row-result.ts'
import type { SharedList } from './shared-list.ts'
import { type StagedRow, warn } from './staged-row.ts'

interface Listed {
  row: StagedRow
  isStored: boolean
  tubeCount: number
  /** The UUIDs of its tubes, stored or planned. */
  tubes: Set<unknown>
}

const NO_POOL = refuse('pool_uuid', 'unknown-parent', 'Este pool não está na aba Pools, ou tem erros.')

function columnOf(rows: readonly StagedRow[], name: string): string[] {
  return rows.map(({ values }) => textOf(values[name]) ?? '')
}

/** `tubes` holds the file's tubes by their codes. */
export function planPools(
  planning: Planning,
  tubes: SeenKeys,
  pathogens: SharedList,
): Record<'pool' | 'pool_member' | 'pool_result', Planner> {
  const { db } = planning
  const seen = new SeenKeys()
  const listed = new Map<unknown, Listed>()

  /** Gives, for a row that is bad, stored or was deleted by a person, what becomes of it. */
  async function settler(entity: Entity, rows: readonly StagedRow[]) {
    const uuids = columnOf(rows, 'uuid')
    const byUuid = new Map((await parsedRowsWhere(db, entity, 'uuid', uuids)).map((row) => [row.uuid, row]))
    const removed = await db
      .selectFrom('tombstones')
      .innerJoin('change_sets', 'change_sets.id', 'change_set_id')
      .select('tombstones.uuid')
      .where('tombstones.uuid', 'in', listOf(db, uuids))
      .where('import_id', 'is', null)
      .execute()
    const gone = new Set<unknown>(removed.map(({ uuid }) => uuid))
    return (row: StagedRow): RowResult | null => {
      const { values } = row
      if (row.errors) return { outcome: 'refused', errors: row.errors }
      const refusal = refuseIncomplete(row) ?? seen.refuseRepeat(row, 'uuid', values.uuid)
      if (refusal) return refusal
      if (gone.has(values.uuid))
        return refuse(
          'uuid',
          'removed',
          'Isto foi excluído ou desfeito aqui. Para trazê-lo de volta, use Atividade.',
        )
      const stored = byUuid.get(values.uuid)
      if (!stored) return null
      if (stored.pool_uuid !== values.pool_uuid)
        return refuse('uuid', 'identity-mismatch', 'Este UUID é de outro pool.')
      const names = row.planned.layout.fields.map(([name]) => name)
      if (changedFields(stored, pick(values, names)).length > 0)
        warn(row, {
          code: 'pool-kept',
          field: null,
          message: 'Já existe com outros valores, e fica como está: uma planilha não altera um pool.',
        })
      const record = String(values.code ?? values.pool_code ?? values.uuid)
      return {
        outcome: 'unchanged',
        stored: stored as Cells,
        record,
        before: {},
        after: {},
        changes: [],
        decision: null,
      }
    }
  }

  async function listPools(rows: readonly StagedRow[]): Promise<void> {
    const settle = await settler('pool', rows)
    const members = Map.groupBy(
      await membersOf(db, columnOf(rows, 'uuid')),
      (tube): unknown => tube.pool_uuid,
    )
    const codes = await loadCodes(planning, 'pool', columnOf(rows, 'code'))
    function refuseCode(row: StagedRow): Failure | null {
      const code = String(row.values.code)
      if (!splitPoolCode(code) || code !== code.toUpperCase())
        return refuse('code', 'identity-mismatch', `"${code}" não é o código de um pool.`)
      return seen.refuseRepeat(row, 'code', code) ?? codes.refuseTaken(row)
    }
    for (const row of rows) {
      const own = members.get(row.values.uuid) ?? []
      const result = own.every(({ owner_id }) => planning.owns(owner_id))
        ? (settle(row) ?? refuseCode(row))
        : refuse('uuid', 'not-owner', 'Este pool é de outra pessoa.')
      if (result) planning.addRow(row, result)
      const stored = result?.outcome === 'unchanged' ? result.stored : undefined
      if (!result || stored)
        listed.set(row.values.uuid, {
          row,
          isStored: Boolean(stored),
          tubeCount: Number((stored ?? row.values).tube_count),
          tubes: new Set(own.map(({ aliquot_uuid }) => aliquot_uuid)),
        })
    }
  }

  function planMember({ values }: StagedRow, pool: Listed, tube: NamedTube): RowResult {
    if (isFailure(tube)) return tube
    if (pool.tubes.has(values.aliquot_uuid))
      return refuse('aliquot_uuid', 'duplicate', 'O tubo já está neste pool.')
    if (pool.tubes.size >= pool.tubeCount)
      return refuse('pool_uuid', 'out-of-range', 'O pool já tem todos os tubos com que foi feito.')
    const result = tube.ifNew
    if (result === CREATED) pool.tubes.add(values.aliquot_uuid)
    return result
  }

  async function planMembers(rows: readonly StagedRow[]): Promise<void> {
    const settle = await settler('pool_member', rows)
    const tubeOf = await findNamedTubes(planning, tubes, rows)
    for (const row of rows) {
      const pool = listed.get(row.values.pool_uuid)
      const result = pool && (settle(row) ?? planMember(row, pool, tubeOf(row)))
      planning.addRow(row, result ?? NO_POOL)
    }
  }

  function finishPools(): Promise<void> {
    for (const [uuid, { row, isStored, tubes: members }] of listed) {
      if (members.size === 0) listed.delete(uuid)
      if (isStored) continue
      const none = refuse(null, 'no-tubes', 'Nenhum tubo deste pool pode ser importado.')
      planning.addRow(row, members.size > 0 ? CREATED : none)
    }
    return Promise.resolve()
  }

  async function planResults(rows: readonly StagedRow[]): Promise<void> {
    const settle = await settler('pool_result', rows)
    for (const row of rows) {
      const { values } = row
      const result = listed.has(values.pool_uuid) ? (settle(row) ?? CREATED) : NO_POOL
      if (result === CREATED)
        values.patogeno_scientific_name = pathogens.ensure(
          values.patogeno_scientific_name,
          values.target_pathogen,
        )
      planning.addRow(row, result)
    }
  }

  return {
    pool: { plan: listPools },
    pool_member: { plan: planMembers, finish: finishPools },
    pool_result: { plan: planResults },
  }
}
