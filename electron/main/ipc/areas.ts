import type { Channel } from '../../../preload/channel.ts'
import type { ChannelName, Contract } from '../../../preload/contract.ts'
import type { SessionUser } from '../../domain/session/user.ts'
import type { Area, CallContext } from './handler.ts'

export type Handler = (args: unknown, context: CallContext<SessionUser | null, unknown>) => unknown

type SubjectOf<Name> = Name extends `${infer First}.${string}` ? First : never
type Subject = SubjectOf<ChannelName>
type AreaFor<S extends Subject> = Area<Pick<Contract, Extract<ChannelName, `${S}.${string}`>>>

const accounts = () => import('./accounts.ts')
const admin = () => import('./admin.ts')
const app = () => import('./app.ts')
const content = () => import('./public.ts')
const deposit = () => import('./deposit.ts')
const reference = () => import('./reference.ts')
const tubes = () => import('./tubes.ts')

/** By the first word of a channel's name. An area is loaded at its first call, so a launch pays for few of them. */
const AREAS: { [S in Subject]: () => Promise<AreaFor<S>> } = {
  aliquots: deposit,
  app,
  backups: () => import('./backups.ts'),
  checklists: reference,
  connection: app,
  content,
  contentFiles: content,
  deposit,
  diagnoses: deposit,
  exports: () => import('./exports.ts'),
  files: app,
  groups: admin,
  home: content,
  hosts: deposit,
  imports: () => import('./imports.ts'),
  inbox: () => import('./inbox.ts'),
  labels: tubes,
  laboratories: content,
  locations: reference,
  password: accounts,
  pathogens: reference,
  records: () => import('./records.ts'),
  samples: deposit,
  session: () => import('./session.ts'),
  settings: app,
  signUp: accounts,
  signUps: admin,
  signUpTemplates: accounts,
  smtp: admin,
  storage: tubes,
  taxonomy: reference,
  tutorials: content,
  updates: () => import('./updates.ts'),
  users: admin,
  vocabularies: () => import('./vocabularies.ts'),
  workstationDrafts: app,
}

/** Null for a name that the contract does not have. */
export async function findChannel(name: string): Promise<{ channel: Channel; handler: Handler } | null> {
  const [subject = ''] = name.split('.')
  if (!Object.hasOwn(AREAS, subject)) return null
  // `AreaFor` has already tied each handler to its channel's schema.
  const { channels, handlers } = (await AREAS[subject as Subject]()) as {
    channels: Record<string, Channel>
    handlers: object
  }
  const [channel, handler] = [channels[name], (handlers as Record<string, Handler>)[name]]
  return channel && handler ? { channel, handler } : null
}
