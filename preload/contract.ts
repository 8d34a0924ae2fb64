import type { z } from 'zod'
import { accountsChannels } from './channels/accounts.ts'
import { adminChannels } from './channels/admin.ts'
import { appChannels } from './channels/app.ts'
import { backupsChannels } from './channels/backups.ts'
import { depositChannels } from './channels/deposit.ts'
import { exportsChannels } from './channels/exports.ts'
import { importsChannels } from './channels/imports.ts'
import { inboxChannels } from './channels/inbox.ts'
import { publicChannels } from './channels/public.ts'
import { recordsChannels } from './channels/records.ts'
import { referenceChannels } from './channels/reference.ts'
import { sessionChannels } from './channels/session.ts'
import { tubesChannels } from './channels/tubes.ts'
import { updatesChannels } from './channels/updates.ts'
import { vocabulariesChannels } from './channels/vocabularies.ts'

/** Every channel with its argument schema. The window imports its types; the main process enforces it, area by area. */
export const contract = {
  ...accountsChannels,
  ...adminChannels,
  ...appChannels,
  ...backupsChannels,
  ...depositChannels,
  ...exportsChannels,
  ...importsChannels,
  ...inboxChannels,
  ...publicChannels,
  ...recordsChannels,
  ...referenceChannels,
  ...sessionChannels,
  ...tubesChannels,
  ...updatesChannels,
  ...vocabulariesChannels,
}

export type Contract = typeof contract
export type ChannelName = keyof Contract
export type ArgsOf<N extends ChannelName> = z.input<Contract[N]['args']>
export type ValueOf<N extends ChannelName> = NonNullable<Contract[N]['types']>['value']
export type ProgressOf<N extends ChannelName> = NonNullable<Contract[N]['types']>['progress']
