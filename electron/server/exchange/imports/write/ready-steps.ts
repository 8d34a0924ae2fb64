import type { Live } from '../jobs.ts'
import { type PackedStep, type Step, unpackStep } from '../plan/steps.ts'
import { readStored } from '../staging.ts'
import { type Reservation, startNumbering } from './numbering.ts'

/** A stored plan that is being committed. */
export interface ReservedPlan {
  jobId: string
  steps: number
  reserved: Reservation
}

/** The plan's steps, with their new rows as the tables will hold them. */
export async function* readySteps(
  live: Live,
  { jobId, steps, reserved }: ReservedPlan,
): AsyncGenerator<Step> {
  const numberRows = startNumbering(reserved)
  for (let number = 1; number <= steps; number++) {
    const step = unpackStep(await readStored<PackedStep>(live, 'import_steps', jobId, number))
    numberRows(step)
    yield step
  }
}
