import type { Kysely } from 'kysely'
import type { Tables } from '../../platform/db/tables.ts'
import { badRequest } from '../../platform/http/errors.ts'
import type { Edit } from './edit.ts'

/** By the UUID of each tube, sample and pool in its wells, a run that is still to be released. */
export async function onOpenRuns(db: Kysely<Tables>): Promise<Map<unknown, { id: number; name: string }>> {
  const runs = db.selectFrom('runs').select(['id', 'name', 'wells']).where('released_at', 'is', null)
  return new Map(
    (await runs.execute()).flatMap(({ wells, ...run }) =>
      (wells.match(/[\da-f-]{36}/g) ?? []).map((uuid) => [uuid, run] as const),
    ),
  )
}

/** A tube that is deleted would leave its wells with nobody's result, and its run with no release. */
export async function refusePlated(db: Kysely<Tables>, removed: readonly Edit[]): Promise<void> {
  const runs = await onOpenRuns(db)
  const tube = removed.find(({ uuid }) => runs.has(uuid))
  if (tube)
    throw badRequest(
      `O tubo ${tube.stored?.tube_id} está na corrida "${runs.get(tube.uuid)?.name}". Tire-o da placa, ou marque-o como esgotado.`,
      'in_run',
    )
}
