import type { LooseValues } from '../../../../domain/catalogue/entities.ts'
import { hostKey, splitCatalogNumber } from '../../../../domain/catalogue/identifiers.ts'
import { RANKS } from '../../../../domain/catalogue/host.ts'
import { STRUCTURE } from '../../../../domain/catalogue/structure.ts'
import { fold } from '../../../../domain/text.ts'
import { type Cells, rowsWhere, textOf } from '../look-up.ts'
import { readValuesJson } from '../past-changes.ts'
import type { Directory } from './directory.ts'
import type { Parents } from './parents.ts'
import type { Planner, Planning } from './planning.ts'
import { reconcile } from './reconcile.ts'
import { warnOfTwin } from './siblings.ts'
import type { StagedRow } from './staged-row.ts'
import { StoredRows } from './stored-rows.ts'
import {
  Claims,
  CREATED,
  type Failure,
  refuse,
  refuseBinned,
  refuseForeign,
  refuseIncomplete,
  type Verdict,
} from './verdict.ts'

const LAB_ID = 'other_catalog_numbers'
/** A slip in a typed catalogue number must not send this database's numbering past its twelve digits. */
const MAX_SERIAL = 999_999_999

/** The hosts whose id, institution or project was corrected by hand, by the keys that they had before. */
async function readFormerKeys(p: Planning): Promise<Map<unknown, number>> {
  const events = await p.db
    .selectFrom('history')
    .select(['entity_id', 'before'])
    .where('entity', '=', 'host')
    .where('import_id', 'is', null)
    .where((eb) => eb.or(STRUCTURE.host.key.map((name) => eb('before', 'like', `%"${name}":%`))))
    .orderBy('id', 'desc')
    .execute()
  const hosts = await rowsWhere(
    p.db,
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

export async function planHosts(p: Planning, institutions: Directory, hosts: Parents): Promise<Planner> {
  const claims = new Claims()
  const formerKeys = await readFormerKeys(p)
  const { value: lastSerial } = await p.db
    .selectFrom('counters')
    .select('value')
    .where('name', '=', 'catalog_serial')
    .executeTakeFirstOrThrow()
  const taxa = new Map<unknown, Cells | undefined>()

  async function loadTaxa(rows: readonly StagedRow[]): Promise<void> {
    const names = [...new Set(rows.map(({ values }) => textOf(values.scientific_name) ?? ''))].filter(
      (name) => !taxa.has(name),
    )
    const listed = await rowsWhere(p.db, 'taxa', 'name_key', names.map(fold), ['name_key', ...RANKS])
    const byKey = new Map(listed.map((taxon) => [taxon.name_key, taxon]))
    for (const name of names) taxa.set(name, byKey.get(fold(name)))
  }

  /** The listed ranks of the row's species that the row leaves blank. */
  function listedRanks(values: LooseValues): LooseValues {
    const taxon = taxa.get(values.scientific_name)
    const ranks: LooseValues = {}
    if (taxon) for (const rank of RANKS) if (!values[rank]) ranks[rank] = textOf(taxon[rank])
    return ranks
  }

  /** Only the same species on the same day shows that a former id still means this animal, and not a new one. */
  function formerly({ values }: StagedRow, among: StoredRows): Cells | undefined {
    const host = among.one('id', formerKeys.get(values.lab_key))
    if (!host || values.uuid || values.catalog_number || !p.owns(host.owner_id)) return undefined
    const same = among
      .versions(host)
      .some(
        (version) =>
          version.scientific_name === values.scientific_name &&
          version.event_date === (values.event_date ?? null),
      )
    return same ? host : undefined
  }

  function judgeNumber({ values }: StagedRow): Failure | null {
    const parts = splitCatalogNumber(textOf(values.catalog_number) ?? '')
    if (parts?.site !== p.site) return null
    // With its UUID, it is the host that had the number coming back from an export.
    if (parts.serial > MAX_SERIAL || (parts.serial <= lastSerial && !values.uuid)) {
      const message = `O número ${String(values.catalog_number)} não pode ser dado a um hospedeiro novo: números de catálogo nunca são reaproveitados. Deixe a célula em branco para receber outro.`
      return refuse('catalog_number', 'number-retired', message)
    }
    p.highestSerial = Math.max(p.highestSerial, parts.serial)
    return null
  }

  function judgeNew(row: StagedRow): Verdict {
    const { values } = row
    if (!values.uuid && !values.catalog_number && !values[LAB_ID])
      return refuse(LAB_ID, 'missing', 'ID Hospedeiro é obrigatório')
    const failure =
      refuseIncomplete(row) ?? claims.identify(row, 'lab_key', values.lab_key, LAB_ID) ?? judgeNumber(row)
    if (failure) return failure
    values.sex ??= 'D'
    // A row with a UUID comes from another installation's export, and must arrive exactly as it left.
    if (!values.uuid) {
      Object.assign(values, listedRanks(values))
      values.original_scientific_name ??= values.scientific_name
    }
    if (!values.catalog_number) p.unnumberedHosts += 1
    row.mark.code = textOf(values.catalog_number)
    return CREATED
  }

  async function judgeStored(row: StagedRow, stored: Cells, among: StoredRows): Promise<Verdict> {
    const { values } = row
    const field =
      ['uuid', 'catalog_number'].find((name) => values[name] === stored[name] && values[name]) ?? LAB_ID
    const record = String(stored.catalog_number)
    if (!p.owns(stored.owner_id)) return refuseForeign(field)
    if (stored.is_draft)
      return refuse(field, 'draft', 'Este UUID é de um rascunho. Conclua-o ou descarte-o antes.')
    if (stored.deleted_at) return refuseBinned(field, record)
    const repeated = claims.identify(row, 'id', stored.id, field)
    if (repeated) return repeated
    hosts.rememberStored(stored, row.mark)
    row.mark.code = record

    const follow = (after: LooseValues): LooseValues => (after.scientific_name ? listedRanks(values) : {})
    const verdict = reconcile(p, row, { stored, among, record, follow })
    const key = verdict.outcome === 'updated' ? hostKey({ ...stored, ...verdict.after }) : null
    if (key === null || key === stored.lab_key) return verdict
    const taken =
      key === values.lab_key
        ? among.one('lab_key', key)
        : (await rowsWhere(p.db, 'hosts', 'lab_key', [key], ['id']))[0]
    if (taken)
      return refuse(LAB_ID, 'id-taken', 'Outro hospedeiro já tem este ID na mesma instituição e projeto.')
    return claims.identify(row, 'lab_key', key, LAB_ID) ?? verdict
  }

  return {
    async plan(rows) {
      for (const { values } of rows) values.lab_key = hostKey(values)
      const among = new StoredRows(p.db, 'host')
      for (const column of ['uuid', 'catalog_number', 'lab_key']) await among.loadNamed(column, rows)
      if (formerKeys.size > 0)
        await among.load(
          'id',
          rows.map(({ values }) => formerKeys.get(values.lab_key) ?? null),
        )
      const keysWithNoProject = rows.map(({ values }) =>
        values.project && !values.uuid && !values.catalog_number && !among.one('lab_key', values.lab_key)
          ? hostKey({ institution_code: textOf(values.institution_code), [LAB_ID]: textOf(values[LAB_ID]) })
          : null,
      )
      await among.load('lab_key', keysWithNoProject)
      await loadTaxa(rows)

      for (const [index, row] of rows.entries()) {
        const { values } = row
        values.institution_code = institutions.spell(values.institution_code)
        const stored =
          among.one('uuid', values.uuid) ??
          among.one('catalog_number', values.catalog_number) ??
          among.one('lab_key', values.lab_key) ??
          formerly(row, among)
        const verdict: Verdict = row.errors
          ? { outcome: 'refused', errors: row.errors }
          : stored
            ? await judgeStored(row, stored, among)
            : (claims.identify(row, 'uuid', values.uuid) ??
              claims.identify(row, 'catalog_number', values.catalog_number) ??
              judgeNew(row))
        const twin = verdict.outcome === 'created' && among.one('lab_key', keysWithNoProject[index])
        if (twin && !twin.deleted_at && p.owns(twin.owner_id)) warnOfTwin(row, LAB_ID, twin.catalog_number)
        if (verdict.outcome === 'created') institutions.ensure(values.institution_code)
        else if (verdict.outcome === 'updated') institutions.ensure(verdict.after.institution_code)
        hosts.remember(row)
        p.settle(row, verdict)
      }
    },
  }
}
