/*
 * Finds the host or sample that a row goes under. A sample of "M1" belongs to the file's own row for M1 if there is one,
 * and shares its fate; else to the importer's stored M1. Two stored M1s, or someone else's, refuse the row.
 */
import type { Kysely } from 'kysely'
import { checkWarnings } from '../../../../domain/catalogue/warnings.ts'
import { fold } from '../../../../domain/text.ts'
import type { Tables } from '../../../platform/db/tables.ts'
import { badRequest } from '../../../platform/http/errors.ts'
import { type Cells, rowsWhere, slices, textOf } from '../../../store/rows/look-up.ts'
import { findMergedHosts } from '../../../store/identity/merged.ts'
import type { Planning } from './planning.ts'
import { type PlannedRow, type StagedRow, warn } from './staged-row.ts'
import { type Failure, refuse, refuseBinned, skipUnder } from './row-result.ts'
import { readLabel } from '../../../../domain/catalogue/codes.ts'

const RANGES_PER_QUERY = 200
const HOST_COLUMNS = [
  'id',
  'uuid',
  'catalog_number',
  'lab_key',
  'owner_id',
  'deleted_at',
  'event_date',
  'origin_lab',
]

/** A stored host or sample that a reference may mean. */
interface Candidate {
  id: number
  ownerId: number
  record: string
  binned: boolean
  date: string | null
  origin?: string
}

type Finder = (row: StagedRow, reference: string) => Candidate[]

/** `lab_key` starts with the lab's own id and a tab, so each id is one range of its index. */
export async function hostsByLabId(db: Kysely<Tables>, ids: readonly string[]): Promise<Cells[]> {
  const found: Cells[][] = []
  for (const slice of slices([...new Set(ids.map(fold))], RANGES_PER_QUERY)) {
    const query = db
      .selectFrom('hosts')
      .select(['id', 'uuid', 'catalog_number', 'lab_key', 'owner_id', 'deleted_at', 'event_date'])
      .where((eb) => eb.or(slice.map((id) => eb('lab_key', '>=', `${id}\t`).and('lab_key', '<', `${id}\n`))))
    found.push(await query.execute())
  }
  return found.flat()
}

async function findHosts(db: Kysely<Tables>, references: readonly string[]): Promise<Finder> {
  const exact = new Map<unknown, Cells>()
  for (const column of ['catalog_number', 'uuid']) {
    for (const host of await rowsWhere(db, 'hosts', column, references, HOST_COLUMNS))
      if (host.catalog_number) exact.set(host[column], host)
  }
  const keyParts = (host: Cells): string[] => String(host.lab_key).split('\t')
  const stored = await hostsByLabId(db, references)
  const merged = references.length > 0 ? await findMergedHosts(db) : undefined
  const inUse = new Set<unknown>(stored.map(({ lab_key }) => lab_key))
  for (const [lab_key, host] of merged?.byLabKey ?? [])
    if (!inUse.has(lab_key)) stored.push({ ...host, lab_key: String(lab_key) })
  const byLabId = Map.groupBy(stored, (host) => keyParts(host)[0])

  return ({ values }, reference) => {
    const [institution, project] = [values.institution_code, values.project].map((part) =>
      fold(textOf(part) ?? ''),
    )
    const named = (byLabId.get(fold(reference)) ?? []).filter((host) => {
      const [, itsInstitution, itsProject] = keyParts(host)
      return (!institution || itsInstitution === institution) && (!project || itsProject === project)
    })
    const first = exact.get(reference) ?? merged?.byCode.get(reference)
    const hosts = new Map([...(first ? [first] : []), ...named].map((host) => [host.id, host]))
    return [...hosts.values()].map((host) => ({
      id: Number(host.id),
      ownerId: Number(host.owner_id),
      record: String(host.catalog_number),
      binned: host.deleted_at !== null,
      date: textOf(host.event_date),
      origin: textOf(host.origin_lab) ?? undefined,
    }))
  }
}

async function findSamples(db: Kysely<Tables>, references: readonly string[]): Promise<Finder> {
  const found = new Map<unknown, Candidate[]>()
  for (const column of ['material_sample_id', 'uuid', 'other_sample_id'] as const) {
    for (const slice of slices(references)) {
      const samples = await db
        .selectFrom('samples')
        .innerJoin('hosts', 'hosts.id', 'samples.host_id')
        .select(['samples.id', 'owner_id', 'material_sample_id', 'samples.event_date', 'samples.deleted_at'])
        .select([`samples.${column} as name`, 'hosts.deleted_at as host_deleted_at'])
        .where(`samples.${column}`, 'in', slice)
        .where('samples.is_draft', '=', 0)
        .execute()
      for (const sample of samples) {
        const known = found.get(sample.name) ?? []
        if (known.some(({ id }) => id === sample.id)) continue
        known.push({
          id: sample.id,
          ownerId: sample.owner_id,
          record: sample.material_sample_id ?? '',
          binned: sample.deleted_at !== null || sample.host_deleted_at !== null,
          date: sample.event_date,
        })
        found.set(sample.name, known)
      }
    }
  }
  return (_row, reference) => found.get(reference) ?? []
}

const KINDS = {
  host: {
    field: 'hospedeiro',
    find: findHosts,
    missing: 'Toda amostra precisa do seu hospedeiro',
    unknown: (id: string) =>
      `O hospedeiro "${id}" não está no arquivo nem nos registros. Confira o ID, a instituição e o projeto.`,
    foreign: (id: string) =>
      `O hospedeiro "${id}" é de outra pessoa: só ela ou o seu grupo pode acrescentar amostras.`,
    ambiguous: (id: string) =>
      `Há mais de um hospedeiro "${id}". Informe a instituição e o projeto, ou use o número de catálogo`,
  },
  sample: {
    field: 'material_sample_id',
    find: findSamples,
    missing: 'ID da amostra é obrigatório',
    unknown: (id: string) => `A amostra "${id}" não está no arquivo nem nos registros. Confira o ID.`,
    foreign: (id: string) => `A amostra "${id}" é de outra pessoa: só ela ou o seu grupo pode alterá-la.`,
    ambiguous: (id: string) => `Há mais de uma amostra com o código "${id}". Use o ID dado pelo sistema`,
  },
}

/** The hosts or the samples that rows may belong to: those of the file by key, and the stored ones by either id. */
export class Parents {
  readonly #planning: Planning
  readonly #kind: (typeof KINDS)[keyof typeof KINDS]
  readonly #byKey = new Map<number, PlannedRow>()
  readonly #byStoredId = new Map<unknown, PlannedRow>()

  constructor(planning: Planning, entity: keyof typeof KINDS) {
    this.#planning = planning
    this.#kind = KINDS[entity]
  }

  remember({ key, planned }: StagedRow): void {
    if (this.#byKey.has(key)) throw badRequest(`Duas linhas enviadas têm a mesma chave (${key}).`)
    this.#byKey.set(key, planned)
  }

  /** A child may know a parent by one id while the parent's own row, which may fail, gives the other. */
  rememberStored(stored: Cells, planned: PlannedRow): void {
    this.#byStoredId.set(stored.id, planned)
  }

  /** For each row, its parent; or the result on a row that has a bad value or no parent to go under. */
  async resolve(rows: readonly StagedRow[]): Promise<Map<StagedRow, PlannedRow | Failure>> {
    const references = new Set<string>()
    for (const { parentKey, values } of rows) {
      const reference = parentKey === null && textOf(values[this.#kind.field])
      if (reference) references.add(readLabel(reference).sample)
    }
    const find = await this.#kind.find(this.#planning.db, [...references])
    const parents = new Map<StagedRow, PlannedRow | Failure>()
    for (const row of rows) parents.set(row, this.#parentOf(row, find))
    return parents
  }

  #parentOf(row: StagedRow, find: Finder): PlannedRow | Failure {
    if (row.errors) return { outcome: 'refused', errors: row.errors }
    if (row.parentKey !== null) {
      const parent = this.#byKey.get(row.parentKey)
      const named = row.values.material_sample_id
      const tube = parent?.tube ?? (typeof named === 'string' ? readLabel(named).tube : undefined)
      if (tube && row.planned.layout.entity !== 'sample') row.values.tube_id ??= tube
      return usable(parent)
    }
    const { field, missing, unknown, foreign, ambiguous } = this.#kind
    const { sample: reference, tube } = readLabel(textOf(row.values[field]) ?? '')
    if (!reference) return refuse(field, 'missing', missing)
    row.values.tube_id ??= tube

    const all = find(row, reference)
    const own = all.filter(({ ownerId }) => this.#planning.owns(ownerId))
    const exact = own.filter(({ record }) => record === reference)
    const live = (exact.length > 0 ? exact : own).filter(({ binned }) => !binned)
    const [parent, second] = live
    if (second) {
      const records = live.slice(0, 3).map(({ record }) => record)
      return refuse(field, 'ambiguous-parent', `${ambiguous(reference)} (${records.join(', ')}).`)
    }
    if (!parent) {
      if (own[0]) return refuseBinned(field, own[0].record)
      return all[0]
        ? refuse(field, 'not-owner', foreign(reference))
        : refuse(field, 'unknown-parent', unknown(reference))
    }

    // The client could not warn of this: it did not have the parent's date.
    for (const warning of checkWarnings(
      row.planned.layout.entity,
      { event_date: row.values.event_date },
      parent.date,
    ))
      warn(row, warning)
    const inFile = this.#byStoredId.get(parent.id)
    return inFile
      ? usable(inFile)
      : { ...row.planned, ref: parent.id, code: parent.record, origin: parent.origin }
  }
}

function usable(parent: PlannedRow | undefined): PlannedRow | Failure {
  return parent && parent.ref !== null ? parent : skipUnder(parent)
}

/** The ids of the stored records among these parents. */
export function storedIds(parents: Map<StagedRow, PlannedRow | Failure>): number[] {
  const ids: number[] = []
  for (const parent of parents.values())
    if ('ref' in parent && parent.ref && parent.ref > 0) ids.push(parent.ref)
  return ids
}
