import { z } from 'zod'
import { idleMinutesSchema } from '../../electron/domain/session/idle.ts'
import { pairedLabSchema } from '../../electron/domain/session/paired-lab.ts'
import type { AppState } from '../app-state.ts'
import { fileIdSchema, noArgs, publicAction, userAction } from '../channel.ts'

const address = z.string().max(2000)
const draftKey = z.string().min(1).max(200)

const remoteSchema = z.object({
  mode: z.literal('remote'),
  url: address,
  allowInsecure: z.boolean().default(false),
})

export const connectionChoiceSchema = z.discriminatedUnion('mode', [
  z.object({ mode: z.literal('local') }),
  z.object({ mode: z.literal('example') }),
  remoteSchema,
])

/** The window cannot choose a lab by naming its key: only a pairing makes one. */
export const savedConnectionSchema = z.union([connectionChoiceSchema, pairedLabSchema])
export type SavedConnection = z.infer<typeof savedConnectionSchema>

/** A database on another computer. */
export const labChoiceSchema = z.union([remoteSchema, pairedLabSchema])
export type LabChoice = z.infer<typeof labChoiceSchema>

export const firstAdminSchema = z.object({
  name: z.string().trim().min(1, 'Digite seu nome').max(200, 'Use no máximo 200 caracteres'),
  email: z.string().trim().pipe(z.email('Por favor, digite um e-mail válido.')),
  institution: z.string().trim().max(200, 'Use no máximo 200 caracteres'),
  password: z.string().max(1000),
})
export type FirstAdmin = z.infer<typeof firstAdminSchema>

export const appChannels = {
  'app.state': publicAction(noArgs).returns<AppState>(),
  'app.openLink': publicAction(z.object({ url: z.string().max(8000) })).returns(),
  'app.showLog': publicAction(noArgs).returns(),
  'app.reportError': publicAction(z.object({ message: z.string().max(8000) })).returns(),
  'app.setUnsaved': publicAction(z.object({ unsaved: z.boolean() })).returns(),

  'connection.test': publicAction(z.object({ url: address })).returns<{ version: string | null }>(),
  'connection.choose': publicAction(connectionChoiceSchema).returns(),
  'connection.retry': publicAction(noArgs).returns(),
  'connection.createFirstAdmin': publicAction(firstAdminSchema).returns(),

  'settings.setColorScheme': publicAction(z.enum(['auto', 'light', 'dark'])).returns(),
  'settings.setIdleMinutes': userAction(idleMinutesSchema).returns(),

  'files.showInFolder': publicAction(z.object({ id: fileIdSchema })).returns(),

  'workstationDrafts.read': userAction(z.object({ key: draftKey })).returns<unknown>(),
  /** A null value discards the draft. */
  'workstationDrafts.write': userAction(z.object({ key: draftKey, value: z.unknown() })).returns(),
}
