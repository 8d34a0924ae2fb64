import type { Contract } from '../../../preload/contract.ts'
import { accountsHandlers } from './accounts.ts'
import { appHandlers } from './app.ts'
import { backupsHandlers } from './backups.ts'
import { depositHandlers } from './deposit.ts'
import { exportsHandlers } from './exports.ts'
import { importsHandlers } from './imports.ts'
import { publicHandlers } from './public.ts'
import { recordsHandlers } from './records.ts'
import { referenceHandlers } from './reference.ts'
import { sessionHandlers } from './session.ts'
import { tubesHandlers } from './tubes.ts'
import { updatesHandlers } from './updates.ts'
import type { Handlers } from './handler.ts'

export const handlers: Handlers<Contract> = {
  ...accountsHandlers,
  ...appHandlers,
  ...backupsHandlers,
  ...depositHandlers,
  ...exportsHandlers,
  ...importsHandlers,
  ...publicHandlers,
  ...recordsHandlers,
  ...referenceHandlers,
  ...sessionHandlers,
  ...tubesHandlers,
  ...updatesHandlers,
}
