import { measurementUnits } from '../../../domain/hosts/measurement-units.ts'
import { currentStep, type HostProgress, hostWorkflow } from '../../../domain/hosts/workflow.ts'
import { type Actor, owns } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { presentRow } from '../deposit/present-row.ts'
import type { Stored } from '../../store/rows/rows.ts'
import './tables.ts'

const UNITS = measurementUnits()

function statusOf(progress: HostProgress, askedStep?: string) {
  return {
    ...hostWorkflow(progress),
    current_step: currentStep(progress, askedStep),
    total_amostras: progress.samples,
  }
}

/** Reads the status of many hosts in two queries, and returns the function that gives each one's. */
export async function readStatuses(db: Db, hosts: readonly Stored<'host'>[]) {
  const ids = [0, ...hosts.map((host) => host.id)]
  const samples = await db
    .selectFrom('samples')
    .select((eb) => [
      'host_id',
      eb.selectFrom('aliquots').select('id').whereRef('sample_id', '=', 'samples.id').limit(1).as('aliquot'),
      eb.selectFrom('diagnoses').select('id').whereRef('sample_id', '=', 'samples.id').limit(1).as('test'),
    ])
    .where('host_id', 'in', ids)
    .where('is_draft', '=', 0)
    .where('deleted_at', 'is', null)
    .execute()
  const steps = await db.selectFrom('host_steps').selectAll().where('host_id', 'in', ids).execute()
  return (host: Stored<'host'>) => {
    const own = samples.filter((sample) => sample.host_id === host.id)
    const progress = {
      isDraft: host.is_draft === 1,
      samples: own.length,
      aliquots: own.filter((sample) => sample.aliquot).length,
      diagnoses: own.filter((sample) => sample.test).length,
    }
    return statusOf(progress, steps.find((step) => step.host_id === host.id)?.step)
  }
}

export async function presentHosts(db: Db, actor: Actor, hosts: readonly Stored<'host'>[]) {
  const status = await readStatuses(db, hosts)
  return hosts.map((host) => ({
    ...presentRow('host', host, owns(actor, host.owner_id)),
    ...UNITS,
    is_draft: host.is_draft === 1,
    arctos: false,
    ...status(host),
  }))
}

export async function presentHost(db: Db, actor: Actor, host: Stored<'host'>) {
  const [presented] = await presentHosts(db, actor, [host])
  return presented
}
