/*
 * A tube's events are only ever added: a row whose UUID is stored changes nothing. The new ones of one tube go in
 * together or not at all, and never take more than the tube holds.
 */
import { splitTubeId } from '../../../../domain/catalogue/codes.ts'
import type { LooseValues } from '../../../../domain/catalogue/entities.ts'
import { balanceOf, formatAmount, MEASURES, overdrawnBy, rounded } from '../../../../domain/tubes/amounts.ts'
import { NOTHING_LEFT, storingNothing } from '../../../store/changes/tube-life.ts'
import { type Cells, listOf, rowsWhere, textOf } from '../../../store/rows/look-up.ts'
import { allTubes } from '../../../store/visibility/find.ts'
import type { Planner, Planning } from './planning.ts'
import {
  CREATED,
  type Failure,
  isFailure,
  refuse,
  refuseBinned,
  refuseIncomplete,
  type RowResult,
  SeenKeys,
  skipIfParentHeld,
  skipUnder,
} from './row-result.ts'
import { type PlannedRow, type StagedRow, warn } from './staged-row.ts'

const CODE = 'tube_id'

/** Refuses a tube's row that would leave less than nothing, or a source in another sample. Notes what the tube holds. */
export function checkLife(row: StagedRow, sample: PlannedRow, result: RowResult): RowResult {
  if (isFailure(result)) return result
  const tube =
    result.outcome === 'created' ? row.values : ({ ...result.stored, ...result.after } as LooseValues)
  for (const measure of MEASURES) row.planned[`balance_${measure}`] = balanceOf(tube, measure)
  const overdrawn = result.outcome === 'updated' && overdrawnBy(tube)
  if (overdrawn) return refuse(overdrawn.field, 'overdraft', overdrawn.message)
  const source = textOf(row.values.derived_from)
  return source && (splitTubeId(source)?.sample !== sample.code || source === tube[CODE])
    ? refuse('derived_from', 'other-parent', `"${source}" não é o código de outro tubo desta amostra.`)
    : result
}

const STAYS_EMPTY =
  'Aqui não resta nada neste tubo. Ele continua esgotado e sem posição, a menos que o arquivo traga a correção da quantidade.'

/**
 * Refuses the rows that mark an emptied tube as stored, and gives them. Another installation's export is only warned
 * of: its events come later, and may hold the correction that refilled the tube. The commit settles it.
 */
export async function refuseStoringNothing<
  T extends { row: StagedRow; sample: PlannedRow; result: RowResult },
>(planning: Planning, tubes: readonly T[]): Promise<Set<T>> {
  const edits = tubes.flatMap((tube) => {
    const { result } = tube
    return result.outcome === 'updated'
      ? { tube, stored: result.stored as LooseValues, values: result.after as LooseValues }
      : []
  })
  const refused = new Set<T>()
  for (const { tube } of await storingNothing(planning.db, edits)) {
    const { row, sample } = tube
    const stamp = row.values.export_stamp
    if (stamp && !planning.stamps.has(stamp))
      warn(row, { field: 'tube_status', code: 'stays-empty', message: STAYS_EMPTY })
    else {
      planning.addRow(row, refuse('tube_status', 'overdraft', NOTHING_LEFT), sample)
      refused.add(tube)
    }
  }
  return refused
}

function refuseOverdraft(tube: PlannedRow, rows: readonly StagedRow[]): Failure | null {
  for (const measure of MEASURES) {
    const value = tube[`balance_${measure}`] ?? null
    const taken = rounded(-rows.reduce((sum, { values }) => sum + Number(values[`change_${measure}`]), 0))
    if (value !== null && taken > value)
      return refuse(
        `change_${measure}`,
        'overdraft',
        `Os eventos novos deste tubo tiram ${formatAmount({ value: taken, measure })}, e restam ${formatAmount({ value, measure })}.`,
      )
  }
  return null
}

/** `inFile` holds the file's tubes by their codes. */
export function planTubeEvents(planning: Planning, inFile: SeenKeys): Planner {
  const { db } = planning
  const seen = new SeenKeys()
  const stored = new Map<unknown, PlannedRow | Failure>()
  const added = new Map<unknown, { tube: PlannedRow; rows: StagedRow[] }>()

  async function loadTubes(rows: readonly StagedRow[]): Promise<void> {
    const [first] = rows
    const codes = rows.flatMap(({ values }) => textOf(values[CODE]) ?? [])
    const wanted = codes.filter((code) => !inFile.rowWith(CODE, code) && !stored.has(code))
    if (!first || wanted.length === 0) return
    const tubes = await allTubes(db)
      .innerJoin('codes', 'codes.uuid', 'aliquots.uuid')
      .selectAll('aliquots')
      .select(['codes.code', 'owner_id'])
      .select((eb) => eb.fn.coalesce('samples.deleted_at', 'hosts.deleted_at').as('binned'))
      .where('codes.code', 'in', listOf(db, wanted))
      .execute()
    for (const tube of tubes) {
      const planned = {
        ...first.planned,
        ref: tube.id,
        parentRef: tube.sample_id,
        balance_ul: balanceOf(tube, 'ul'),
        balance_mg: balanceOf(tube, 'mg'),
      }
      if (!planning.owns(tube.owner_id))
        stored.set(tube.code, refuse(CODE, 'not-owner', `O tubo "${tube.code}" é de outra pessoa.`))
      else stored.set(tube.code, tube.binned ? refuseBinned(CODE, tube.code) : planned)
    }
  }

  function tubeOf({ values }: StagedRow): PlannedRow | Failure {
    const code = textOf(values[CODE]) ?? ''
    const tube = inFile.rowWith(CODE, code) ?? stored.get(code)
    if (!tube)
      return refuse(CODE, 'unknown-parent', `O tubo "${code}" não está no arquivo nem nos registros.`)
    return isFailure(tube) || tube.ref !== null ? tube : skipUnder(tube)
  }

  function compare({ values }: StagedRow, tube: PlannedRow, event: Cells): RowResult {
    const differs = ['kind', 'change_ul', 'change_mg', 'thaws'].some(
      (name) => (values[name] || null) !== (event[name] || null),
    )
    if (differs || event.aliquot_id !== tube.ref)
      return refuse(
        'uuid',
        'identity-mismatch',
        'Um evento registrado não muda. Use Corrigir quantidade, no tubo.',
      )
    const record = String(values[CODE])
    return { outcome: 'unchanged', stored: event, record, before: {}, after: {}, changes: [], decision: null }
  }

  function planRow(row: StagedRow, event: Cells | undefined): RowResult | undefined {
    const { values } = row
    if (row.errors) return { outcome: 'refused', errors: row.errors }
    const refusal = refuseIncomplete(row) ?? seen.refuseRepeat(row, 'uuid', values.uuid)
    if (refusal) return refusal
    if (![0, 1, -1].includes(Number(values.thaws ?? 0)))
      return refuse('thaws', 'out-of-range', 'Um evento conta 1 descongelamento, ou -1 se for um estorno.')
    const tube = tubeOf(row)
    if (isFailure(tube)) return tube
    if (event) return compare(row, tube, event)
    Object.assign(values, { aliquot_id: tube.ref, sample_id: tube.parentRef })
    for (const measure of MEASURES) values[`change_${measure}`] ??= null
    const ofTube = added.get(tube.ref) ?? { tube, rows: [] }
    ofTube.rows.push(row)
    added.set(tube.ref, ofTube)
    return undefined
  }

  return {
    async plan(rows) {
      await loadTubes(rows)
      const uuids = rows.map(({ values }) => textOf(values.uuid))
      const events = await rowsWhere(db, 'tube_events', 'uuid', uuids)
      const byUuid = new Map<unknown, Cells>(events.map((event) => [event.uuid, event]))
      for (const row of rows) {
        const result = planRow(row, byUuid.get(row.values.uuid))
        if (result) planning.addRow(row, result)
      }
    },
    finish() {
      for (const { tube, rows } of added.values()) {
        const result = refuseOverdraft(tube, rows) ?? skipIfParentHeld(CREATED, tube)
        for (const row of rows) planning.addRow(row, result, tube)
      }
      return Promise.resolve()
    },
  }
}
