import type { StoredTerm } from '../../electron/domain/vocabularies/schemas.ts'
import { noArgs, userAction } from '../channel.ts'

export const accountsChannels = {
  'vocabularies.added': userAction(noArgs).returns<StoredTerm[]>(),
}
