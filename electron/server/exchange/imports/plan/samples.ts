/*
 * Finds the stored sample that a row is: by UUID, else our id (…-Sample-002), else the lab's code within its host, else
 * type, body part and date. So "M1, sangue, 05/03/2018" imported twice is one sample.
 */
import { noNewSampleMessage } from '../../../../domain/catalogue/origin.ts'
import { STRUCTURE } from '../../../../domain/catalogue/structure.ts'
import { type Cells, rowsWhere, textOf } from '../../../store/rows/look-up.ts'
import { findMovedSamples } from '../../../store/identity/merged.ts'
import { type Parents, storedIds } from './parents.ts'
import type { Planner, Planning } from './planning.ts'
import { differences, reconcile } from './reconcile.ts'
import { keyOf, matchSiblings } from './siblings.ts'
import { type PlannedRow, type StagedRow, warn } from './staged-row.ts'
import { StoredRows } from './stored-rows.ts'
import {
  CREATED,
  type Failure,
  isFailure,
  refuse,
  refuseForeign,
  refuseIncomplete,
  type RowResult,
  SeenKeys,
  skipIfParentHeld,
} from './row-result.ts'
import { type BroughtCodes, loadCodes } from './codes.ts'
import { readLabel, splitSampleId } from '../../../../domain/catalogue/codes.ts'
import { compareTo, ifDropped, type LookAlike, LookAlikes, originOf } from './look-alikes.ts'

const ID = 'material_sample_id'
const ALIAS = 'other_sample_id'
const TYPE = 'material_sample'
const KEY = STRUCTURE.sample.key
const OTHER_HOST = 'Este ID é de uma amostra de outro hospedeiro. Confira o hospedeiro ou o ID da amostra.'

/** Leaves in the id's field only an id of ours: a lab's own code there becomes the alias. */
function separateAlias({ values }: StagedRow, host: PlannedRow, storedRows: StoredRows): Failure | null {
  const id = textOf(values[ID])
  if (!id || storedRows.one(ID, id)) return null
  const serial = splitSampleId(id)
  if (serial !== null && host.code && id.startsWith(`${host.code}-Sample-`)) return null
  // With its UUID it comes from an export, where a sample that was moved keeps its first host's number.
  if (serial !== null && values.uuid) return null
  if (serial !== null && id.startsWith('BIONABIO-')) return refuse(ID, 'other-parent', OTHER_HOST)
  if (values[ALIAS] && values[ALIAS] !== id) {
    const message = `A linha traz dois códigos do laboratório, "${id}" e "${String(values[ALIAS])}". Deixe só um.`
    return refuse(ID, 'two-aliases', message)
  }
  values[ALIAS] = id
  values[ID] = null
  return null
}

export function planSamples(planning: Planning, hosts: Parents, samples: Parents): Planner {
  const seen = new SeenKeys()
  const lookAlikes = new LookAlikes(planning, seen)

  let codes: BroughtCodes
  /** A sheet made before a sample was moved still has it under its former host. */
  let moved: Map<unknown, number[]> | undefined
  /** Of the hosts that those samples are under now. */
  let owners = new Map<unknown, Cells[string] | undefined>()

  function planNew(row: StagedRow, host: PlannedRow): RowResult {
    const { values } = row
    if (host.origin && !(values.origin_lab && values.uuid && values[ID]))
      return refuse('hospedeiro', 'read-only', noNewSampleMessage(host.origin))
    const identified = values.uuid ?? values[ID]
    const ownKey = identified ? null : `${host.ref}\t${keyOf(values, values[ALIAS] ? [ALIAS] : KEY)}`
    const failure =
      refuseIncomplete(row) ??
      seen.refuseRepeat(row, 'uuid', values.uuid) ??
      seen.refuseRepeat(row, ID, values[ID]) ??
      seen.refuseRepeat(row, 'key', ownKey, values[ALIAS] ? ID : TYPE) ??
      codes.refuseTaken(row)
    if (failure) return failure
    values.host_id = host.ref
    row.planned.code = textOf(values[ID])
    return CREATED
  }

  function candidates(row: StagedRow, host: PlannedRow, storedRows: StoredRows): readonly Cells[] {
    const { values } = row
    const named = storedRows.one('uuid', values.uuid) ?? storedRows.one(ID, values[ID])
    if (named) return [named]
    if (values[ID] || (values.uuid && !values[ALIAS])) return []
    const siblings = storedRows.all('host_id', host.ref).filter(({ is_draft }) => !is_draft)
    const fields = values[ALIAS] ? [ALIAS] : KEY
    const found = matchSiblings(row, siblings, fields, seen)
    const former = found.length > 0 ? undefined : moved?.get(host.ref)
    return former
      ? matchSiblings(
          row,
          former.flatMap((id) => storedRows.all('id', id)),
          fields,
          seen,
        )
      : found
  }

  /** With no other code of the lab's, and with at most one part of the key changed. */
  function similarSamples(row: StagedRow, host: PlannedRow, storedRows: StoredRows): LookAlike[] {
    if (row.values.uuid || row.values[ID]) return []
    return storedRows
      .all('host_id', host.ref)
      .filter((sample) => !sample.is_draft && lookAlikes.isFree(sample))
      .map((sample) => {
        if (!row.values[ALIAS]) return compareTo(row, sample, storedRows, KEY)
        const byAlias = compareTo(row, sample, storedRows, [ALIAS])
        return byAlias.distance === 0 ? byAlias : compareTo(row, sample, storedRows, [ALIAS, ...KEY])
      })
      .filter(({ different }) => different.length < 2 && !different.includes(ALIAS))
      .flatMap((alike) => (alike.different.includes(TYPE) ? ifDropped(alike, TYPE) : alike))
  }

  function planRow(row: StagedRow, host: PlannedRow, storedRows: StoredRows): void {
    const done = (result: RowResult): void => planning.addRow(row, skipIfParentHeld(result, host), host)
    const unsorted = separateAlias(row, host, storedRows)
    if (unsorted) return done(unsorted)
    const found = candidates(row, host, storedRows)
    const asStored = (stored: Cells) => planStored(row, host, stored, storedRows)
    if (found.length > 1) {
      const ids = found.slice(0, 3).map((sample) => sample[ID])
      done(
        refuse(
          ID,
          'ambiguous',
          `Este hospedeiro tem mais de uma amostra assim (${ids.join(', ')}). Informe o ID da amostra.`,
        ),
      )
    } else if (found[0]) done(asStored(found[0]))
    else
      lookAlikes.add({
        row,
        found: similarSamples(row, host, storedRows),
        asNew: () => planNew(row, host),
        asStored,
        done,
      })
  }

  function planStored(row: StagedRow, host: PlannedRow, stored: Cells, storedRows: StoredRows): RowResult {
    const field = row.values.uuid === stored.uuid ? 'uuid' : ID
    const wasMoved = stored.host_id !== host.ref && moved?.get(host.ref)?.includes(Number(stored.id))
    if ((stored.host_id !== host.ref && !wasMoved) || stored.is_draft)
      return refuse(field, 'other-parent', OTHER_HOST)
    if (wasMoved) {
      if (!planning.owns(owners.get(stored.host_id))) return refuseForeign(field)
      warn(row, {
        field: 'hospedeiro',
        code: 'moved',
        message: 'Esta amostra foi movida para outro hospedeiro, e continua nele.',
      })
    }
    const record = String(stored[ID])
    lookAlikes.origins.add(originOf(stored, TYPE))

    const repeated = seen.refuseRepeat(row, 'id', stored.id, field)
    // A sheet of scanned tubes names a sample once for each of them.
    if (repeated && (!row.planned.tube || Object.keys(differences(row, stored)).length > 0)) return repeated
    samples.rememberStored(stored, row.planned)
    row.planned.code = record
    return reconcile(planning, row, { stored, storedRows, record })
  }

  return {
    async plan(rows) {
      for (const { values, planned } of rows) {
        const { sample, tube } = readLabel(textOf(values[ID]) ?? '')
        if (tube) [values[ID], planned.tube] = [sample, tube]
      }
      codes = await loadCodes(
        planning,
        'sample',
        rows.map(({ values }) => values[ID]),
      )
      const parents = await hosts.resolve(rows)
      const storedRows = new StoredRows(planning.db, 'sample')
      await storedRows.load('host_id', storedIds(parents))
      moved ??= await findMovedSamples(planning.db)
      const movedIds = moved.size > 0 ? storedIds(parents).flatMap((id) => moved?.get(id) ?? []) : []
      await storedRows.load('id', movedIds)
      const hostIds = movedIds.map((id) => storedRows.one('id', id)?.host_id ?? null)
      owners = new Map(
        (await rowsWhere(planning.db, 'hosts', 'id', hostIds)).map((host) => [host.id, host.owner_id]),
      )
      for (const column of ['uuid', ID]) await storedRows.loadNamed(column, rows)
      for (const [row, host] of parents) {
        samples.remember(row)
        if (isFailure(host)) planning.addRow(row, host)
        else planRow(row, host, storedRows)
      }
    },
    finish: () => lookAlikes.finish(),
  }
}
