import { MAX_CAPTURES } from '../../../domain/animals/schemas.ts'
import { notFound } from '../../platform/http/errors.ts'
import { presentAliquot } from '../../specimens/aliquots/present.ts'
import { liveDiagnoses, presentDiagnoses } from '../../specimens/diagnoses/present.ts'
import { otherCaptures } from '../../specimens/hosts/captures.ts'
import { presentHosts } from '../../specimens/hosts/present.ts'
import { presentSample } from '../../specimens/samples/present.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { findMergedHosts } from '../../store/identity/merged.ts'
import type { RecordRow } from '../../store/list/tables.ts'
import { isListed } from '../../store/rows/listed.ts'
import { textOf } from '../../store/rows/look-up.ts'
import { fromRow, type Stored } from '../../store/rows/rows.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { type Db, liveSamples, parentOf } from '../../store/visibility/find.ts'
import { historyOfCapture } from '../records/history.ts'
import { presentRecords } from '../records/present.ts'

type Host = Stored<'host'>

/** The address of a record that was merged leads to the one that it went into. */
async function findHost(db: Db, uuid: string): Promise<Host> {
  const withUuid = (wanted: string) =>
    db.selectFrom('hosts').selectAll().where('uuid', '=', wanted).executeTakeFirst()
  const row =
    (await withUuid(uuid)) ??
    (await withUuid(textOf((await findMergedHosts(db)).byCode.get(uuid)?.uuid) ?? uuid))
  if (!row || !isListed(row))
    throw notFound('Animal não encontrado. Ele pode ter sido removido, ou estar na lixeira.')
  return fromRow('host', row)
}

function byDate(a: Host, b: Host): number {
  return (a.event_date ?? '').localeCompare(b.event_date ?? '') || a.id - b.id
}

function pointOf(row: RecordRow | undefined) {
  if (!row || row.latitude === null || row.longitude === null) return null
  return { latitude: row.latitude, longitude: row.longitude, approximate: row.approximate === 1 }
}

/** Each capture has its own owner, so each hides its own names. */
async function presentCaptures(db: Db, actor: Actor, hosts: Host[]) {
  const ids = hosts.map(({ id }) => id)
  const ofHosts = liveSamples(db).where('hosts.id', 'in', ids)
  const rows = await db.selectFrom('records').selectAll().where('host_id', 'in', ids).execute()
  const records = await presentRecords(
    db,
    actor,
    rows.filter((row) => row.sample_id !== null),
  )
  const samples = await ofHosts.selectAll('samples').orderBy('samples.id').execute()
  const aliquots = await ofHosts
    .innerJoin('aliquots', 'aliquots.sample_id', 'samples.id')
    .selectAll('aliquots')
    .orderBy('aliquots.material_entity')
    .execute()
  const diagnoses = await presentDiagnoses(actor, liveDiagnoses(db).where('hosts.id', 'in', ids))
  const presented = await presentHosts(db, actor, hosts)

  function samplesOf(host: Host) {
    return samples.flatMap((row) => {
      const record = records.find(({ id }) => id === row.id)
      if (row.host_id !== host.id || !record) return []
      const sample = fromRow('sample', row)
      return {
        record,
        sample: presentSample(actor, sample, host),
        aliquots: aliquots
          .filter(({ sample_id }) => sample_id === sample.id)
          .map((aliquot) => presentAliquot(fromRow('aliquot', aliquot), parentOf(actor, { sample, host }))),
        diagnoses: diagnoses.filter(({ amostra }) => amostra === sample.id),
      }
    })
  }

  const captures = []
  for (const [index, host] of hosts.entries()) {
    captures.push({
      host: presented[index],
      point: pointOf(rows.find(({ host_id }) => host_id === host.id)),
      samples: samplesOf(host),
      history: await historyOfCapture(db, actor, host),
    })
  }
  return captures
}

export const animalRoutes = {
  async 'records.animal'({ ctx, actor, params }) {
    const db = ctx.db.read
    const host = await findHost(db, params.uuid)
    const others = (await otherCaptures(db, [host])).sort(byDate)
    const shown = [host, ...others.slice(1 - MAX_CAPTURES)].sort(byDate)
    return {
      uuid: host.uuid,
      captures: await presentCaptures(db, actor, shown),
      left_out: others.length + 1 - shown.length,
    }
  },
} satisfies Routes
