import type { z } from 'zod'
import { accountsChannels } from './channels/accounts.ts'
import { appChannels } from './channels/app.ts'
import { backupsChannels } from './channels/backups.ts'
import { depositChannels } from './channels/deposit.ts'
import { exportsChannels } from './channels/exports.ts'
import { importsChannels } from './channels/imports.ts'
import { publicChannels } from './channels/public.ts'
import { recordsChannels } from './channels/records.ts'
import { referenceChannels } from './channels/reference.ts'
import { sessionChannels } from './channels/session.ts'
import { tubesChannels } from './channels/tubes.ts'
import { updatesChannels } from './channels/updates.ts'

/** Every channel with its argument schema. The window imports its types; the main process enforces it. */
export const contract = {
  ...accountsChannels,
  ...appChannels,
  ...backupsChannels,
  ...depositChannels,
  ...exportsChannels,
  ...importsChannels,
  ...publicChannels,
  ...recordsChannels,
  ...referenceChannels,
  ...sessionChannels,
  ...tubesChannels,
  ...updatesChannels,
}

export type Contract = typeof contract
export type ChannelName = keyof Contract
export type ArgsOf<N extends ChannelName> = z.input<Contract[N]['args']>
export type ValueOf<N extends ChannelName> = NonNullable<Contract[N]['types']>['value']
export type ProgressOf<N extends ChannelName> = NonNullable<Contract[N]['types']>['progress']
