import { sampleSerial } from '../../../../domain/catalogue/identifiers.ts'
import { STRUCTURE } from '../../../../domain/catalogue/structure.ts'
import { type Cells, textOf } from '../look-up.ts'
import { type Parents, storedIds } from './parents.ts'
import type { Planner, Planning } from './planning.ts'
import { reconcile } from './reconcile.ts'
import { findTwin, keyOf, matchSiblings, warnOfTwin } from './siblings.ts'
import type { Mark, StagedRow } from './staged-row.ts'
import { StoredRows } from './stored-rows.ts'
import {
  Claims,
  CREATED,
  type Failure,
  isFailure,
  refuse,
  refuseBinned,
  refuseIncomplete,
  unlessHeld,
  type Verdict,
} from './verdict.ts'

const ID = 'material_sample_id'
const ALIAS = 'other_sample_id'
const KEY = STRUCTURE.sample.key
const OTHER_HOST = 'Este ID é de uma amostra de outro hospedeiro. Confira o hospedeiro ou o ID da amostra.'

/** Leaves in the id's field only an id of ours: a lab's own code there becomes the alias. */
function sortIds({ values }: StagedRow, host: Mark, among: StoredRows): Failure | null {
  const id = textOf(values[ID])
  if (!id || among.one(ID, id)) return null
  const serial = sampleSerial(id)
  if (serial !== null && host.code && id.startsWith(`${host.code}-Sample-`)) return null
  if (serial !== null && id.startsWith('BIONABIO-')) return refuse(ID, 'other-parent', OTHER_HOST)
  if (values[ALIAS] && values[ALIAS] !== id) {
    const message = `A linha traz dois códigos do laboratório, "${id}" e "${String(values[ALIAS])}". Deixe só um.`
    return refuse(ID, 'two-aliases', message)
  }
  values[ALIAS] = id
  values[ID] = null
  return null
}

export function planSamples(p: Planning, hosts: Parents, samples: Parents): Planner {
  const claims = new Claims()

  function takeSerial(host: Mark, id: unknown): void {
    const serial = typeof id === 'string' ? sampleSerial(id) : null
    if (serial && host.ref && serial > (p.sampleSerials.get(host.ref) ?? 0))
      p.sampleSerials.set(host.ref, serial)
  }

  function judgeNew(row: StagedRow, host: Mark, among: StoredRows): Verdict {
    const { values } = row
    const identified = values.uuid ?? values[ID]
    const ownKey = identified ? null : `${host.ref}\t${keyOf(values, values[ALIAS] ? [ALIAS] : KEY)}`
    const failure =
      refuseIncomplete(row) ??
      claims.identify(row, 'uuid', values.uuid) ??
      claims.identify(row, ID, values[ID]) ??
      claims.identify(row, 'key', ownKey, values[ALIAS] ? ID : 'material_sample')
    if (failure) return failure
    const twin = !identified && !values[ALIAS] && findTwin(row, among.all('host_id', host.ref), KEY)
    if (twin) warnOfTwin(row, ID, twin[ID])
    values.host_id = host.ref
    takeSerial(host, values[ID])
    if (host.ref && host.ref > 0 && !p.catalogNumbers.has(host.ref)) {
      p.catalogNumbers.set(host.ref, host.code)
      for (const sibling of among.all('host_id', host.ref)) takeSerial(host, sibling[ID])
    }
    return CREATED
  }

  function candidates(row: StagedRow, host: Mark, among: StoredRows): readonly Cells[] {
    const { values } = row
    const named = among.one('uuid', values.uuid) ?? among.one(ID, values[ID])
    if (named) return [named]
    if (values[ID] || (values.uuid && !values[ALIAS])) return []
    const siblings = among.all('host_id', host.ref).filter(({ is_draft }) => !is_draft)
    return matchSiblings(row, siblings, values[ALIAS] ? [ALIAS] : KEY, among, claims)
  }

  function judge(row: StagedRow, host: Mark, among: StoredRows): Verdict {
    const unsorted = sortIds(row, host, among)
    if (unsorted) return unsorted
    const found = candidates(row, host, among)
    const [stored] = found
    if (!stored) return judgeNew(row, host, among)
    if (found.length > 1) {
      const ids = found.slice(0, 3).map((sample) => sample[ID])
      return refuse(
        ID,
        'ambiguous',
        `Este hospedeiro tem mais de uma amostra assim (${ids.join(', ')}). Informe o ID da amostra.`,
      )
    }
    const field = row.values.uuid === stored.uuid ? 'uuid' : ID
    if (stored.host_id !== host.ref || stored.is_draft) return refuse(field, 'other-parent', OTHER_HOST)
    const record = String(stored[ID])
    if (stored.deleted_at) return refuseBinned(field, record)
    const repeated = claims.identify(row, 'id', stored.id, field)
    if (repeated) return repeated
    samples.rememberStored(stored, row.mark)
    row.mark.code = record
    return reconcile(p, row, { stored, among, record })
  }

  return {
    async plan(rows) {
      const parents = await hosts.resolve(rows)
      const among = new StoredRows(p.db, 'sample')
      await among.load('host_id', storedIds(parents))
      for (const column of ['uuid', ID]) await among.loadNamed(column, rows)
      for (const [row, host] of parents) {
        samples.remember(row)
        if (isFailure(host)) p.settle(row, host)
        else p.settle(row, unlessHeld(judge(row, host, among), host), host)
      }
    },
  }
}
