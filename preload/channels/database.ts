import { z } from 'zod'
import { noArgs, publicAction, userAction } from '../channel.ts'

export const databaseChannels = {
  /** It names the offer that the person accepted, which another account may have changed since. */
  'database.joinComputer': userAction(z.enum(['move', 'switch'])).returns(),
  'database.startAnother': publicAction(noArgs).returns(),
}
