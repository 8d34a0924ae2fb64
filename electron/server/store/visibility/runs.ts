import type { Actor } from './actor.ts'
import { type Db, liveSamples } from './find.ts'

/** The person's tests, outside the bin. */
export function ownTests(db: Db, actor: Actor) {
  return liveSamples(db)
    .innerJoin('diagnoses', 'diagnoses.sample_id', 'samples.id')
    .where('hosts.owner_id', 'in', actor.ownerIds)
}

/** A run is its maker's and their groups'. Whoever has come to own one of its tests sees it too, as that test's evidence. */
export function visibleRuns(db: Db, actor: Actor) {
  return db
    .selectFrom('runs')
    .where((eb) =>
      eb.or([
        eb('runs.created_by_id', 'in', actor.ownerIds),
        eb.exists(
          ownTests(db, actor).select('diagnoses.id').where('diagnoses.run_uuid', '=', eb.ref('runs.uuid')),
        ),
      ]),
    )
}
