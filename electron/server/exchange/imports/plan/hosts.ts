/*
 * Finds the stored host that a row is: by UUID, else catalogue number, else the lab's id within institution and project.
 * So "m1, IP, Serra" is the stored "M1, IP, Serra", and "M1, IP, Litoral" is another animal.
 */
import type { LooseValues } from '../../../../domain/catalogue/entities.ts'
import { hostKey } from '../../../../domain/catalogue/identifiers.ts'
import { splitCatalogNumber } from '../../../../domain/catalogue/codes.ts'
import { RANKS } from '../../../../domain/catalogue/host.ts'
import { STRUCTURE } from '../../../../domain/catalogue/structure.ts'
import { type Cells, rowsWhere, textOf } from '../../../store/rows/look-up.ts'
import { type PastChange, readValuesJson } from '../../../store/changes/history.ts'
import type { SharedList } from './shared-list.ts'
import { type Parents, hostsByLabId } from './parents.ts'
import type { Planner, Planning } from './planning.ts'
import { parsedRow, reconcile } from './reconcile.ts'
import { findMergedHosts } from '../../../store/identity/merged.ts'
import { type StagedRow, warn } from './staged-row.ts'
import { StoredRows } from './stored-rows.ts'
import {
  CREATED,
  type Failure,
  refuse,
  refuseBinned,
  refuseForeign,
  refuseIncomplete,
  type RowResult,
  SeenKeys,
} from './row-result.ts'
import { type BroughtCodes, loadCodes } from './codes.ts'
import { deriveValues } from '../../../../domain/catalogue/derive.ts'
import { findInList } from '../../../store/changes/complete.ts'
import { pick } from '../../../store/rows/rows.ts'
import { compareTo, type LookAlike, LookAlikes } from './look-alikes.ts'
import { doubtOfNumber, isNumbered, underOtherName } from './numbered-rows.ts'
import { compareKeys } from '../../../../domain/catalogue/compare-keys.ts'

const LAB_ID = 'other_catalog_numbers'
/** A slip in a typed catalogue number must not send this database's numbering past its twelve digits. */
const MAX_SERIAL = 999_999_999

/** The hosts whose id, institution or project was corrected by hand, by the keys that they had before. */
async function readFormerKeys(planning: Planning): Promise<Map<unknown, number>> {
  const events = await planning.db
    .selectFrom('history')
    .select(['entity_id', 'before'])
    .where('entity', '=', 'host')
    .where('import_id', 'is', null)
    .where((eb) => eb.or(STRUCTURE.host.key.map((name) => eb('before', 'like', `%"${name}":%`))))
    .orderBy('id', 'desc')
    .execute()
  const hosts = await rowsWhere(
    planning.db,
    'hosts',
    'id',
    events.map(({ entity_id }) => entity_id),
    ['id', ...STRUCTURE.host.key],
  )
  const versions = new Map<unknown, object>(hosts.map((host) => [host.id, host]))
  const keys = new Map<unknown, number>()
  for (const { entity_id, before } of events) {
    const version = { ...versions.get(entity_id), ...readValuesJson(before) }
    versions.set(entity_id, version)
    keys.set(hostKey(version), entity_id)
  }
  keys.delete(null)
  return keys
}

/** A sheet whose species was corrected may still carry the old species' ranks, which that correction replaced. */
function dropOldRanks(values: LooseValues, past: readonly PastChange[]): void {
  const correction = past.findLast(({ after }) => after.scientific_name)
  if (!correction || correction.after.scientific_name !== values.scientific_name) return
  const replaced = RANKS.filter((rank) => values[rank] && rank in correction.after)
  if (replaced.every((rank) => values[rank] === correction.before[rank]))
    for (const rank of replaced) values[rank] = null
}

function labIdIn(labKey: unknown): string | undefined {
  return textOf(labKey)?.split('\t')[0]
}

/** Each study numbers its animals from 1, so the same id in another project is alike only in species and day. */
function similarHosts(row: StagedRow, namesakes: readonly Cells[], storedRows: StoredRows): LookAlike[] {
  const { scientific_name, event_date } = row.values
  return namesakes.flatMap((host) => {
    const { different } = compareKeys(row.values, host, STRUCTURE.host.key)
    const sameCapture =
      event_date && host.event_date === event_date && host.scientific_name === scientific_name
    return different.length === 0 || sameCapture ? compareTo(row, host, storedRows, STRUCTURE.host.key) : []
  })
}

export async function planHosts(
  planning: Planning,
  institutions: SharedList,
  hosts: Parents,
): Promise<Planner> {
  const seen = new SeenKeys()
  const lookAlikes = new LookAlikes(planning, seen)
  const hasHosts = await planning.db.selectFrom('hosts').select('id').limit(1).executeTakeFirst()
  const formerKeys = await readFormerKeys(planning)
  const { value: lastSerial } = await planning.db
    .selectFrom('counters')
    .select('value')
    .where('name', '=', 'catalog_serial')
    .executeTakeFirstOrThrow()
  const merged = await findMergedHosts(planning.db)
  let codes: BroughtCodes

  /** The host that the row's record was merged into, unless a stored host has the row's own number or id. */
  function findMerged({ values }: StagedRow, storedRows: StoredRows): Cells | undefined {
    if (storedRows.one('uuid', values.uuid) ?? storedRows.one('catalog_number', values.catalog_number))
      return undefined
    if (values.uuid || values.catalog_number)
      return merged.byCode.get(values.uuid) ?? merged.byCode.get(values.catalog_number)
    return storedRows.one('lab_key', values.lab_key) ? undefined : merged.byLabKey.get(values.lab_key)
  }

  /** A person chose the merged host's values, so the row changes none of them. Its samples go under that host. */
  function planMerged(row: StagedRow, stored: Cells): RowResult {
    const record = String(stored.catalog_number)
    if (!planning.owns(stored.owner_id)) return refuseForeign(LAB_ID)
    if (stored.deleted_at) return refuseBinned(LAB_ID, record)
    const message = `Este registro foi unido a ${record}. As amostras vão para ele; os dados do hospedeiro nesta linha não o alteram.`
    warn(row, { field: LAB_ID, code: 'merged', message })
    row.planned.code = record
    return { outcome: 'unchanged', stored, record, before: {}, after: {}, changes: [], decision: null }
  }

  /** Only the same species on the same day shows that a former id still means this animal, and not a new one. */
  function findByFormerKey({ values }: StagedRow, storedRows: StoredRows): Cells | undefined {
    const host = storedRows.one('id', formerKeys.get(values.lab_key))
    if (!host || values.uuid || values.catalog_number || !planning.owns(host.owner_id)) return undefined
    const same = storedRows
      .versions(host)
      .some(
        (version) =>
          version.scientific_name === values.scientific_name &&
          version.event_date === (values.event_date ?? null),
      )
    return same ? host : undefined
  }

  function checkNumber({ values }: StagedRow): Failure | null {
    const parts = splitCatalogNumber(textOf(values.catalog_number) ?? '')
    if (parts?.site !== planning.site) return null
    // With its UUID, it is the host that had the number coming back from an export.
    if (parts.serial > MAX_SERIAL || (parts.serial <= lastSerial && !values.uuid)) {
      const message = `O número ${String(values.catalog_number)} não pode ser dado a um hospedeiro novo: números de catálogo nunca são reaproveitados. Deixe a célula em branco para receber outro.`
      return refuse('catalog_number', 'number-retired', message)
    }
    return null
  }

  function planNew(row: StagedRow): RowResult {
    const { values } = row
    if (!values.uuid && !values.catalog_number && !values[LAB_ID])
      return refuse(LAB_ID, 'missing', 'ID Hospedeiro é obrigatório')
    const failure =
      refuseIncomplete(row) ??
      seen.refuseRepeat(row, 'lab_key', values.lab_key, LAB_ID) ??
      checkNumber(row) ??
      codes.refuseTaken(row)
    if (failure) return failure
    row.planned.code = textOf(values.catalog_number)
    return CREATED
  }

  async function planStored(row: StagedRow, stored: Cells, storedRows: StoredRows): Promise<RowResult> {
    const { values } = row
    const field =
      ['uuid', 'catalog_number'].find((name) => values[name] === stored[name] && values[name]) ?? LAB_ID
    const record = String(stored.catalog_number)
    if (!planning.owns(stored.owner_id)) return refuseForeign(field)
    if (stored.is_draft)
      return refuse(field, 'draft', 'Este UUID é de um rascunho. Conclua-o ou descarte-o antes.')

    const repeated = seen.refuseRepeat(row, 'id', stored.id, field)
    if (repeated) return repeated
    hosts.rememberStored(stored, row.planned)
    row.planned.code = record

    dropOldRanks(values, storedRows.changes(stored))
    const species = values.scientific_name
    const taxa = await findInList(
      planning.db,
      'taxa',
      species === stored.scientific_name ? [] : [species],
      RANKS,
    )
    const around = { stored: parsedRow('host', stored), taxon: taxa.get(species) }
    const follow = (after: LooseValues) => deriveValues('host', { ...pick(values, RANKS), ...after }, around)
    const result = reconcile(planning, row, {
      stored,
      storedRows,
      record,
      follow,
      doubt: doubtOfNumber(row, stored),
    })
    // The commit derives them again, and must know which ranks the file keeps.
    if (result.outcome === 'updated' && result.after.scientific_name)
      result.after = { ...pick(around.stored, RANKS), ...result.after }
    const key = result.outcome === 'updated' ? hostKey({ ...stored, ...result.after }) : null
    if (key === null || key === stored.lab_key) return result
    const taken =
      key === values.lab_key
        ? storedRows.one('lab_key', key)
        : (await rowsWhere(planning.db, 'hosts', 'lab_key', [key], ['id']))[0]
    if (taken)
      return refuse(LAB_ID, 'id-taken', 'Outro hospedeiro já tem este ID na mesma instituição e projeto.')
    return seen.refuseRepeat(row, 'lab_key', key, LAB_ID) ?? result
  }

  function addRow(row: StagedRow, result: RowResult): void {
    if (result.outcome === 'created') institutions.ensure(row.values.institution_code)
    else if (result.outcome === 'updated') institutions.ensure(result.after.institution_code)
    const origin = ('stored' in result ? result.stored : row.values).origin_lab
    if (origin && ('stored' in result || row.values.uuid)) row.planned.origin = String(origin)
    planning.addRow(row, result)
  }

  return {
    async plan(rows) {
      for (const { values } of rows) values.lab_key = hostKey(values)
      const storedRows = new StoredRows(planning.db, 'host')
      for (const column of ['uuid', 'catalog_number', 'lab_key']) await storedRows.loadNamed(column, rows)
      if (formerKeys.size > 0)
        await storedRows.load(
          'id',
          rows.map(({ values }) => formerKeys.get(values.lab_key) ?? null),
        )
      const unknown = rows.filter(
        (row) =>
          hasHosts &&
          !row.values.uuid &&
          !row.values.catalog_number &&
          !storedRows.one('lab_key', row.values.lab_key),
      )
      const namesakes = (
        await hostsByLabId(
          planning.db,
          unknown.flatMap(({ values }) => textOf(values[LAB_ID]) ?? []),
        )
      ).filter((host) => planning.owns(host.owner_id))
      await storedRows.load(
        'id',
        namesakes.map(({ id }) => Number(id)),
      )
      await storedRows.load(
        'event_date',
        unknown.filter(isNumbered).map(({ values }) => textOf(values.event_date)),
      )
      const byLabId = Map.groupBy(namesakes, ({ lab_key }) => labIdIn(lab_key))
      codes = await loadCodes(
        planning,
        'host',
        rows.map(({ values }) => values.catalog_number),
      )

      for (const row of rows) {
        const { values } = row
        values.institution_code = institutions.spell(values.institution_code)
        const stored =
          storedRows.one('uuid', values.uuid) ??
          storedRows.one('catalog_number', values.catalog_number) ??
          storedRows.one('lab_key', values.lab_key) ??
          findByFormerKey(row, storedRows)
        const mergedInto = findMerged(row, storedRows)
        hosts.remember(row)
        const done = (result: RowResult): void => addRow(row, result)
        const asStored = (host: Cells) => planStored(row, host, storedRows)
        if (row.errors) done({ outcome: 'refused', errors: row.errors })
        else if (mergedInto) done(planMerged(row, mergedInto))
        else if (stored) done(await asStored(stored))
        else if (values.uuid || values.catalog_number)
          done(
            seen.refuseRepeat(row, 'uuid', values.uuid) ??
              seen.refuseRepeat(row, 'catalog_number', values.catalog_number) ??
              planNew(row),
          )
        else {
          const others = (byLabId.get(labIdIn(values.lab_key)) ?? []).flatMap(({ id }) =>
            storedRows.all('id', id),
          )
          lookAlikes.add({
            row,
            found: [
              ...similarHosts(row, others, storedRows),
              ...underOtherName(row, storedRows).filter(({ stored }) => planning.owns(stored.owner_id)),
            ],
            asNew: () => planNew(row),
            asStored,
            done,
          })
        }
      }
    },
    finish: () => lookAlikes.finish(),
  }
}
