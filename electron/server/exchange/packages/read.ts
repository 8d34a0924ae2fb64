import { sql } from 'kysely'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { termLabel } from '../../../domain/catalogue/vocabularies.ts'
import type { PackageFile } from '../../../domain/packages/files.ts'
import { type Package, packageSchema, type PackageTube } from '../../../domain/packages/schemas.ts'
import { describeRemaining, remainingOf } from '../../../domain/tubes/amounts.ts'
import { notFound } from '../../platform/http/errors.ts'
import { offsetOf } from '../../platform/http/paging.ts'
import { countOf } from '../../specimens/deposit/requests.ts'
import { presentTubes } from '../../specimens/tubes/tubes.ts'
import { listOf, rowsWhere, textOf } from '../../store/rows/look-up.ts'
import type { Row } from '../../store/rows/rows.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { allTubes, type Db } from '../../store/visibility/find.ts'

export type PackageRow = Row<'package'>

const SUMMARY = packageSchema.omit({ received_count: true, missing_count: true }).keyof().options

/** It was checked when it was opened. */
export function contentOf({ content }: PackageRow): PackageFile {
  return JSON.parse(content) as PackageFile
}

/** A package is its opener's until tubes arrive. From then on it is their owners', and goes where they go. */
export function packagesOf(db: Db, { ownerIds }: Actor) {
  const owned = db
    .selectFrom('package_tubes')
    .innerJoin('aliquots', 'aliquots.uuid', 'aliquot_uuid')
    .innerJoin('samples', 'samples.id', 'aliquots.sample_id')
    .innerJoin('hosts', 'hosts.id', 'samples.host_id')
    .select(sql<number>`max(case when owner_id in (${sql.join(ownerIds)}) then 1 else 0 end)`.as('owned'))
    .where(sql<boolean>`package_uuid = packages.uuid`)
    .where('condition', '<>', 'missing')
  const opened = sql<number>`case when packages.created_by_id in (${sql.join(ownerIds)}) then 1 else 0 end`
  return db.selectFrom('packages').where((eb) => eb(eb.fn.coalesce(owned, opened), '=', 1))
}

export async function requirePackage(db: Db, actor: Actor, uuid: string): Promise<PackageRow> {
  const row = await packagesOf(db, actor).selectAll().where('uuid', '=', uuid).executeTakeFirst()
  if (!row) throw notFound('Pacote não encontrado.')
  return row
}

/** By the tube's UUID, in the order of the scans. */
export async function arrivalsOf(db: Db, { uuid }: { uuid: string }) {
  const rows = await db
    .selectFrom('package_tubes')
    .selectAll()
    .where('package_uuid', '=', uuid)
    .orderBy('id')
    .execute()
  return new Map(rows.map((row) => [row.aliquot_uuid, row]))
}

export async function presentPackages(db: Db, rows: readonly { uuid: string }[]): Promise<Package[]> {
  const counts = await db
    .selectFrom('package_tubes')
    .select(['package_uuid', sql`count(*)`.as('noted')])
    .select(sql`sum(case when condition = 'missing' then 1 else 0 end)`.as('missing'))
    .where('package_uuid', 'in', listOf(db, ['', ...rows.map(({ uuid }) => uuid)]))
    .groupBy('package_uuid')
    .execute()
  return rows.map((row) => {
    const { noted = 0, missing = 0 } = counts.find(({ package_uuid }) => package_uuid === row.uuid) ?? {}
    const missing_count = Number(missing)
    return packageSchema.parse({ ...row, missing_count, received_count: Number(noted) - missing_count })
  })
}

export async function listPackages(db: Db, actor: Actor, page: { page: number; page_size: number }) {
  const all = packagesOf(db, actor)
  const rows = await all
    .select(SUMMARY)
    .orderBy('id', 'desc')
    .limit(page.page_size)
    .offset(offsetOf(page))
    .execute()
  return { results: await presentPackages(db, rows), count: await countOf(all) }
}

/** Those that arrived come first, in the order of their scans. */
export async function presentPackageTubes(db: Db, actor: Actor, pack: PackageRow, file: PackageFile) {
  const arrivals = await arrivalsOf(db, pack)
  const arrived = [...arrivals.values()].flatMap((row) =>
    row.condition === 'missing' ? [] : row.aliquot_uuid,
  )
  const ids = await rowsWhere(db, 'aliquots', 'uuid', arrived, ['id', 'uuid'])
  const uuidOf = new Map(ids.map(({ id, uuid }) => [id, uuid]))
  const here = allTubes(db).where('aliquots.id', 'in', listOf(db, [0, ...ids.map(({ id }) => Number(id))]))
  const stored = new Map((await presentTubes(db, actor, here)).map((tube) => [uuidOf.get(tube.id), tube]))
  const hosts = new Map(file.hosts.map(({ uuid, values }) => [uuid, values]))
  const samples = new Map(file.samples.map((sample) => [sample.uuid, sample]))
  const { sample_type, derivative } = await loadVocabularies(db)
  const turns = new Map(arrived.map((uuid, turn) => [uuid, turn]))
  const turnOf = ({ uuid }: { uuid: string }) => turns.get(uuid) ?? turns.size
  return file.tubes
    .toSorted((a, b) => turnOf(a) - turnOf(b))
    .map(({ uuid, values, former_codes, ...tube }): PackageTube => {
      const sample = samples.get(tube.sample)
      const { received_date = null, condition = null, notes = null } = arrivals.get(uuid) ?? {}
      const { material_sample_id, other_sample_id } = sample?.values ?? {}
      const others = [values.other_material_entity, material_sample_id, other_sample_id]
      const made = values.derivative ? `${termLabel(derivative, String(values.derivative))} de ` : ''
      return {
        uuid,
        code: String(values.tube_id),
        other_codes: [...former_codes, ...others.flatMap((code) => textOf(code) ?? [])],
        scientific_name: textOf(hosts.get(sample?.host ?? '')?.scientific_name),
        material: made + termLabel(sample_type, String(sample?.values.material_sample)),
        amount: describeRemaining(remainingOf(values as LooseValues)) || null,
        received_date,
        condition,
        notes,
        stored: stored.get(uuid) ?? null,
      }
    })
}
