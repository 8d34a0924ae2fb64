import { ipcMain, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron'
import { z } from 'zod'
import type { SessionUser } from '../../domain/session/user.ts'
import { accountsHandlers } from './accounts.ts'
import { adminHandlers } from './admin.ts'
import { appHandlers } from './app.ts'
import { attachmentsHandlers } from './attachments.ts'
import { backupsHandlers } from './backups.ts'
import { contentHandlers } from './content.ts'
import { databaseHandlers } from './database.ts'
import { depositHandlers } from './deposit.ts'
import { documentsHandlers } from './documents.ts'
import { exportsHandlers } from './exports.ts'
import { fieldHandlers } from './field.ts'
import type { CallContext, Handlers } from './handler.ts'
import { importsHandlers } from './imports.ts'
import { labsHandlers } from './labs.ts'
import { labelsHandlers } from './labels.ts'
import { packagesHandlers } from './packages.ts'
import { proxyHandlers } from './proxy.ts'
import { recordsHandlers } from './records.ts'
import { referenceHandlers } from './reference.ts'
import { sessionHandlers } from './session.ts'
import { sharingHandlers } from './sharing.ts'
import { runsHandlers } from './runs.ts'
import { shipmentsHandlers } from './shipments.ts'
import { storageHandlers } from './storage.ts'
import { tubesHandlers } from './tubes.ts'
import { updatesHandlers } from './updates.ts'
import type { Result } from '../../../preload/bridge.ts'
import { publicAction, type Channel } from '../../../preload/channel.ts'
import { type ChannelName, contract, type handledChannels } from '../../../preload/contract.ts'
import { WIRE } from '../../../preload/wire.ts'
import { AppError, generalError, type FieldErrors } from '../../domain/app-error.ts'
import type { Desktop } from '../desktop.ts'
import { log } from '../log.ts'
import { isAppUrl } from '../protocol.ts'

type Handler = (args: unknown, context: CallContext<SessionUser | null, unknown>) => unknown

const HANDLERS: Handlers<typeof handledChannels> = {
  ...accountsHandlers,
  ...adminHandlers,
  ...appHandlers,
  ...attachmentsHandlers,
  ...backupsHandlers,
  ...contentHandlers,
  ...databaseHandlers,
  ...depositHandlers,
  ...documentsHandlers,
  ...exportsHandlers,
  ...fieldHandlers,
  ...importsHandlers,
  ...labsHandlers,
  ...labelsHandlers,
  ...packagesHandlers,
  ...proxyHandlers,
  ...recordsHandlers,
  ...referenceHandlers,
  ...sessionHandlers,
  ...sharingHandlers,
  ...runsHandlers,
  ...shipmentsHandlers,
  ...storageHandlers,
  ...tubesHandlers,
  ...updatesHandlers,
}

function handlerOf(name: string, { endpoint }: Channel): Handler {
  if (endpoint) return (args, { api }) => api.forward(endpoint, args)
  // `Handlers` has already tied each handler to its channel's schema.
  return HANDLERS[name as keyof typeof HANDLERS] as Handler
}

const callInfoSchema = z.object({ id: z.int().optional(), idempotencyKey: z.string().max(200).optional() })

function parseArgs<S extends z.ZodType>(schema: S, args: unknown): z.output<S> {
  const parsed = schema.safeParse(args)
  if (parsed.success) return parsed.data
  const fields: FieldErrors = {}
  for (const { path, message } of parsed.error.issues) (fields[path.join('.')] ??= []).push(message)
  const messages = new Set(Object.values(fields).flat())
  throw new AppError('VALIDATION_ERROR', [...messages].join('\n'), { fields })
}

const refusal = () => new AppError('FORBIDDEN', 'Acesso negado.')

function failure(name: string, error: unknown): Result<never> {
  if (!(error instanceof AppError)) log.error(`${name} failed`, error)
  else if (error.code === 'INVALID_RESPONSE') log.warn(`${name}: bad reply ${JSON.stringify(error.body)}`)
  return { ok: false, error: (error instanceof AppError ? error : generalError('UNKNOWN_ERROR')).toData() }
}

/** The only way in from the window: each call has its sender, its access and its arguments checked. */
export function registerIpc(desktop: Desktop): void {
  const { session, window } = desktop
  const running = new Map<number, AbortController>()

  function isTrusted({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean {
    return !window.isDestroyed() && senderFrame === window.webContents.mainFrame && isAppUrl(senderFrame.url)
  }

  async function run(channel: Channel, handler: Handler, rawArgs: unknown, rawInfo: unknown) {
    session.lockIfIdle()
    const { locked } = session.state
    const caller = locked ? null : session.current
    if (channel.access === 'user' && !caller)
      throw locked ? generalError('LOCKED') : generalError('AUTH_ERROR', 401)
    const args = parseArgs(channel.args, rawArgs)
    const { id, idempotencyKey } = parseArgs(callInfoSchema, rawInfo)

    const cancel = new AbortController()
    const signal = caller ? AbortSignal.any([cancel.signal, caller.signal]) : cancel.signal
    const onWaiting = (waiting: boolean) => desktop.noteWaitingWrite(waiting)
    if (id !== undefined) running.set(id, cancel)
    try {
      const value = await handler(args, {
        api: (caller?.api ?? session.visitorApi).with({ signal, idempotencyKey, onWaiting }),
        user: caller?.user ?? null,
        signal,
        progress(progress) {
          if (id !== undefined && !signal.aborted) desktop.emit('call.progress', { id, progress })
        },
        can: (capability) => desktop.connection.state.capabilities.includes(capability),
        files: desktop.files,
        desktop,
      })
      // What was fetched for one person is not delivered once that person has left.
      if (caller?.signal.aborted && value !== undefined) throw generalError('CANCELLED')
      return value
    } catch (error) {
      if (caller?.signal.aborted) throw generalError(session.state.expired ? 'AUTH_ERROR' : 'CANCELLED')
      throw signal.aborted && !(error instanceof AppError) ? generalError('CANCELLED') : error
    } finally {
      if (id !== undefined && running.get(id) === cancel) running.delete(id)
    }
  }

  async function answer(
    event: IpcMainInvokeEvent,
    name: string,
    work: () => Promise<unknown>,
  ): Promise<Result<unknown>> {
    try {
      if (!isTrusted(event)) throw refusal()
      return { ok: true, value: await work() }
    } catch (error) {
      return failure(name, error)
    }
  }

  ipcMain.handle(WIRE.action, (event, name: unknown, args: unknown, info: unknown) =>
    answer(event, String(name), async () => {
      if (typeof name !== 'string' || !Object.hasOwn(contract, name)) throw refusal()
      const channel: Channel = contract[name as ChannelName]
      return run(channel, handlerOf(name, channel), args, info)
    }),
  )
  ipcMain.handle(WIRE.droppedFile, (event, path: unknown) =>
    answer(event, WIRE.droppedFile, () =>
      run(publicAction(z.string()).returns(), (checked) => desktop.files.register(String(checked)), path, {}),
    ),
  )
  ipcMain.on(WIRE.cancel, (event, id: unknown) => {
    if (isTrusted(event) && typeof id === 'number') running.get(id)?.abort()
  })
}
