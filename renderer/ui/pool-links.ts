import { z } from 'zod'

export const POOLS = '/pools'

/** A link may bring `{ tubes }`, of aliquot ids, or `{ records }`, of sample ids, in its state. */
export const NEW_POOLS = '/pools/novos'

export const pickedForPoolsSchema = z
  .object({ tubes: z.array(z.number()), records: z.array(z.number()) })
  .partial()

export type PickedForPools = z.infer<typeof pickedForPoolsSchema>
