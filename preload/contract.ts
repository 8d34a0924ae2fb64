import { z } from 'zod'
import {
  ENDPOINTS,
  type EndpointArgs,
  type EndpointName,
  type EndpointValue,
  type Table,
} from '../electron/domain/api/table.ts'
import { needsToken, paramsOf, type Endpoint } from '../electron/domain/endpoint.ts'
import { type Access, type Channel, noArgs } from './channel.ts'
import { accountsChannels } from './channels/accounts.ts'
import { adminChannels } from './channels/admin.ts'
import { appChannels } from './channels/app.ts'
import { attachmentsChannels } from './channels/attachments.ts'
import { backupsChannels } from './channels/backups.ts'
import { contentChannels } from './channels/content.ts'
import { databaseChannels } from './channels/database.ts'
import { depositChannels } from './channels/deposit.ts'
import { documentsChannels } from './channels/documents.ts'
import { exportsChannels } from './channels/exports.ts'
import { fieldChannels } from './channels/field.ts'
import { importsChannels } from './channels/imports.ts'
import { labsChannels } from './channels/labs.ts'
import { labelsChannels } from './channels/labels.ts'
import { packagesChannels } from './channels/packages.ts'
import { proxyChannels } from './channels/proxy.ts'
import { recordsChannels } from './channels/records.ts'
import { referenceChannels } from './channels/reference.ts'
import { sessionChannels } from './channels/session.ts'
import { sharingChannels } from './channels/sharing.ts'
import { runsChannels } from './channels/runs.ts'
import { shipmentsChannels } from './channels/shipments.ts'
import { storageChannels } from './channels/storage.ts'
import { tubesChannels } from './channels/tubes.ts'
import { updatesChannels } from './channels/updates.ts'

/** The channels that do more than forward a call, so each has a handler in `main/ipc`. */
export const handledChannels = {
  ...accountsChannels,
  ...adminChannels,
  ...appChannels,
  ...attachmentsChannels,
  ...backupsChannels,
  ...contentChannels,
  ...databaseChannels,
  ...depositChannels,
  ...documentsChannels,
  ...exportsChannels,
  ...fieldChannels,
  ...importsChannels,
  ...labsChannels,
  ...labelsChannels,
  ...packagesChannels,
  ...proxyChannels,
  ...recordsChannels,
  ...referenceChannels,
  ...sessionChannels,
  ...sharingChannels,
  ...runsChannels,
  ...shipmentsChannels,
  ...storageChannels,
  ...tubesChannels,
  ...updatesChannels,
}

type ForwardedName = { [N in EndpointName]: Table[N] extends { window: true } ? N : never }[EndpointName]

type Forwarded = {
  [N in ForwardedName]: Channel<Access, z.ZodType<unknown, EndpointArgs<N>>, EndpointValue<N>, never>
}

function forwarding(endpoint: Endpoint): Channel {
  const [params, sent] = [paramsOf(endpoint), endpoint.body ?? endpoint.query]
  const args = params && sent ? z.intersection(params, sent) : (params ?? sent ?? noArgs)
  return { access: needsToken(endpoint) ? 'user' : 'public', args, endpoint }
}

const forwardedChannels = Object.fromEntries(
  Object.entries<Endpoint>(ENDPOINTS).flatMap(([name, endpoint]) =>
    endpoint.window ? [[name, forwarding(endpoint)]] : [],
  ),
) as Forwarded

/** Every channel with its argument schema. The window imports its types; the main process enforces it. */
export const contract = { ...forwardedChannels, ...handledChannels }

export type Contract = typeof contract
export type ChannelName = keyof Contract
export type ArgsOf<N extends ChannelName> = z.input<Contract[N]['args']>
export type ValueOf<N extends ChannelName> = NonNullable<Contract[N]['types']>['value']
export type ProgressOf<N extends ChannelName> = NonNullable<Contract[N]['types']>['progress']
