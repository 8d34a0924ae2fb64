/*
 * Stores what a package says of the tubes that arrived. A row is known by its UUID: a second package adds its tube to
 * the animal that the first one brought, and corrects that animal. A row of our own is never changed.
 */
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import type { PackageFile, SentRecord, SentTube } from '../../../domain/packages/files.ts'
import { forbidden } from '../../platform/http/errors.ts'
import { deleteDiagnosis } from '../../specimens/diagnoses/links.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import { attachmentsOf } from '../../store/changes/attachments.ts'
import type { Change } from '../../store/changes/edit.ts'
import { readValuesJson } from '../../store/changes/history.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { addFormerCodes, CODE_FIELD, holdersOf } from '../../store/identity/codes.ts'
import { findEntity, listOf, parsedRowsWhere, rowsWhere, textOf } from '../../store/rows/look-up.ts'
import { type Actor, owns } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { heldSamples, storedByUuid, storeTests } from './tests.ts'
import { adoptTerms } from './values.ts'

type Stored = Map<unknown, LooseValues>

const OWN_CODE = {
  host: 'other_catalog_numbers',
  sample: 'other_sample_id',
  aliquot: 'other_material_entity',
}

const uuidsIn = (rows: readonly { uuid: string }[]): string[] => rows.map(({ uuid }) => uuid)

/** Whether the sender is the origin of a row that we hold as another's. Its name is no guide: people spell it in many ways. */
function isOriginOf(stored: Stored, { uuid, origin }: SentRecord): boolean {
  return !origin && Boolean(stored.get(uuid)?.origin_lab)
}

/** The UUIDs of the hosts and samples that a package saved later than this one has brought. */
async function broughtLater(db: Db, file: PackageFile, hostUuids: readonly string[]): Promise<Set<string>> {
  const rows = await db
    .selectFrom('hosts')
    .innerJoin('samples', 'samples.host_id', 'hosts.id')
    .innerJoin('aliquots', 'aliquots.sample_id', 'samples.id')
    .innerJoin('package_tubes', 'package_tubes.aliquot_uuid', 'aliquots.uuid')
    .innerJoin('packages', 'packages.uuid', 'package_uuid')
    .select(['hosts.uuid as host', 'samples.uuid as sample'])
    .where('hosts.uuid', 'in', listOf(db, hostUuids))
    .where('package_tubes.condition', '<>', 'missing')
    .where('made_at', '>', file.made_at)
    .execute()
  return new Set(rows.flatMap(({ host, sample }) => [host, sample]))
}

/** A code names one thing, so a row whose code is taken here gets one of ours, and keeps the other as the lab's own. */
async function changesFor<R extends SentRecord>(
  writer: Writer,
  entity: keyof typeof OWN_CODE,
  { lab, rows, stored }: { lab: string; rows: readonly R[]; stored: Stored },
  linksOf: (row: R) => LooseValues,
) {
  const field = CODE_FIELD[entity]
  const holders = await holdersOf(
    writer.db,
    rows.map(({ values }) => textOf(values[field])),
  )
  const changes = rows.map((row) => {
    const values: LooseValues = { ...row.values, ...linksOf(row) }
    const [code, here] = [textOf(values[field]), stored.get(row.uuid)]
    const taken = holders.has(code) && holders.get(code) !== row.uuid
    if (taken) values[OWN_CODE[entity]] ??= code
    if (taken || here) delete values[field]
    if (!here) values.origin_lab = row.origin ?? lab
    return { entity, uuid: row.uuid, values }
  })
  await adoptTerms(
    writer,
    entity,
    changes.map(({ values }) => values),
  )
  return changes
}

/** A tube whose number another of its sample has here keeps its label, and takes the next number. */
async function addTubes(writer: Writer, lab: string, rows: readonly SentTube[]): Promise<void> {
  const changes = await changesFor(writer, 'aliquot', { lab, rows, stored: new Map() }, ({ sample }) => ({
    sample_id: sample,
  }))
  const refused = new Set<Change>()
  await applyChanges(writer, changes, (change) => refused.add(change))
  for (const change of changes.filter((each) => refused.has(each))) {
    const { last } = await writer.db
      .selectFrom('aliquots')
      .innerJoin('samples', 'samples.id', 'aliquots.sample_id')
      .select(({ fn }) => fn.max('material_entity').as('last'))
      .where('samples.uuid', '=', String(change.values.sample_id))
      .executeTakeFirstOrThrow()
    await applyChanges(writer, [
      { ...change, values: { ...change.values, material_entity: Number(last) + 1 } },
    ])
  }
}

/** The sender's tests of these samples replace those that it sent before. */
async function mirrorTests(writer: Writer, file: PackageFile, samples: Stored): Promise<void> {
  const { lab, tests: all } = file
  if (!all) return
  const { db } = writer
  const sent = all.filter(({ sample }) => samples.has(sample))
  const stored = await storedByUuid(db, 'diagnosis', uuidsIn(sent))
  const tubes = await storedByUuid(
    db,
    'aliquot',
    sent.map(({ tube }) => tube),
  )
  // A test of ours that the sender accepted comes back with its own, even if we have deleted it since.
  const removed = await rowsWhere(db, 'tombstones', 'uuid', uuidsIn(sent))
  const ours = new Set(
    removed.flatMap((row) => (readValuesJson(String(row.content)).origin_lab ? [] : row.uuid)),
  )
  const tests = sent.filter((test) =>
    stored.has(test.uuid) ? isOriginOf(stored, test) : !ours.has(test.uuid),
  )
  const listed = new Set<unknown>(uuidsIn(sent))
  const ids = file.samples.flatMap((sample) =>
    isOriginOf(samples, sample) ? Number(samples.get(sample.uuid)?.id) : [],
  )
  for (const row of await parsedRowsWhere(db, 'diagnosis', 'sample_id', ids)) {
    const dropped =
      row.origin_lab && !listed.has(row.uuid) && (await findEntity(db, 'diagnosis', Number(row.id)))
    if (dropped) await deleteDiagnosis(writer, dropped)
  }
  await storeTests(
    writer,
    tests.map(({ uuid, origin, sample, tube, supersedes, values }) => {
      const links = { aliquot_id: tubes.has(tube) ? tube : undefined }
      return {
        uuid,
        supersedes,
        values: {
          ...values,
          ...links,
          ...(!stored.has(uuid) && { sample_id: samples.get(sample)?.id, origin_lab: origin ?? lab }),
        },
      }
    }),
  )
}

/**
 * The origin has merged an animal that an earlier package brought. All its samples go to the one that was kept, and it
 * goes to the bin, unless someone here has added notes or attachments to it.
 */
async function followMerges(writer: Writer, actor: Actor, hosts: PackageFile['hosts']): Promise<void> {
  const { db } = writer
  const heirs = new Map<unknown, string>(
    hosts.flatMap(({ uuid, merged = [] }) => merged.map((old) => [old, uuid])),
  )
  for (const { uuid } of hosts) heirs.delete(uuid)
  for (const old of (await storedByUuid(db, 'host', Array.from(heirs.keys(), String))).values()) {
    if (!old.origin_lab || old.deleted_at || !owns(actor, Number(old.owner_id))) continue
    const samples = await rowsWhere(db, 'samples', 'host_id', [Number(old.id)], ['uuid'])
    const changes = samples.map(({ uuid }): Change => ({
      entity: 'sample',
      uuid: String(uuid),
      values: { host_id: heirs.get(old.uuid) },
      event: { action: 'move' },
    }))
    if (!old.notes && !old.extras && (await attachmentsOf(db, 'host', [Number(old.id)])).length === 0) {
      const values = { deleted_at: writer.now }
      changes.push({ entity: 'host', uuid: String(old.uuid), values, event: { action: 'delete' } })
    }
    await applyChanges(writer, changes)
  }
}

function requireOwnHosts(actor: Actor, hosts: readonly LooseValues[]): void {
  const foreign = hosts.find(({ owner_id }) => !owns(actor, Number(owner_id)))
  if (foreign)
    throw forbidden(
      `O animal ${foreign.catalog_number} já está neste banco de dados, com outra pessoa. Só ela, ou alguém do grupo dela, recebe os seus tubos.`,
    )
}

/** Call it in a change set of the kind `package`, which alone may change what came from elsewhere. */
export async function storeRecords(
  writer: Writer,
  actor: Actor,
  file: PackageFile,
  tubes: readonly SentTube[],
) {
  if (tubes.length === 0) return
  const { db } = writer
  const { lab } = file
  const wanted = new Set(tubes.map(({ sample }) => sample))
  const samples = file.samples.filter(({ uuid }) => wanted.has(uuid))
  const storedSamples = await storedByUuid(db, 'sample', uuidsIn(samples))
  const storedHosts = await storedByUuid(
    db,
    'host',
    samples.map(({ host }) => host),
  )
  const holders = Array.from(storedSamples.values(), ({ host_id }) => Number(host_id))
  requireOwnHosts(actor, [...storedHosts.values(), ...(await parsedRowsWhere(db, 'host', 'id', holders))])

  const newer = await broughtLater(
    db,
    file,
    samples.map(({ host }) => host),
  )
  const isNews = (stored: Stored, row: SentRecord): boolean =>
    !stored.has(row.uuid) || (isOriginOf(stored, row) && !newer.has(row.uuid))
  const written = samples.filter((sample) => isNews(storedSamples, sample))
  const parents = new Set(written.map(({ host }) => host))
  const hosts = file.hosts.filter((host) => parents.has(host.uuid) && isNews(storedHosts, host))
  await applyChanges(
    writer,
    await changesFor(writer, 'host', { lab, rows: hosts, stored: storedHosts }, () => ({})),
  )
  await applyChanges(
    writer,
    await changesFor(writer, 'sample', { lab, rows: written, stored: storedSamples }, ({ host }) => ({
      host_id: host,
    })),
  )
  await followMerges(
    writer,
    actor,
    hosts.filter(({ origin }) => !origin),
  )

  const present = await storedByUuid(db, 'aliquot', uuidsIn(tubes))
  await addTubes(
    writer,
    lab,
    tubes.filter(({ uuid }) => !present.has(uuid)),
  )
  await addFormerCodes(
    writer,
    'aliquot',
    new Map(
      tubes.flatMap(({ uuid, values, former_codes }) =>
        [String(values.tube_id), ...former_codes].map((code) => [code, uuid]),
      ),
    ),
  )

  const held = await heldSamples(db, file)
  const tested = uuidsIn(samples).filter((uuid) => !held.has(uuid) && !newer.has(uuid))
  await mirrorTests(writer, file, await storedByUuid(db, 'sample', tested))
}
