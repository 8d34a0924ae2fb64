import { join } from 'node:path'
import { Mutex } from 'async-mutex'
import { responseError } from '../client/errors.ts'
import { AppError, type ErrorData, generalError } from '../domain/app-error.ts'
import type { FromServer, PrivateRequest, ToServer } from '../domain/session/server-messages.ts'
import { EXAMPLE_NOT_SHARED } from '../domain/sharing/status.ts'
import { BackupFailure, DatabaseRefusal } from '../server/platform/db/refusal.ts'
import { ApiError } from '../server/platform/http/errors.ts'
import { SharingSwitch } from '../server/sharing-switch.ts'
import { startServer } from '../server/start.ts'
import { recoverWithCode } from '../server/people/users/recovery-codes.ts'
import { createUser, hasUsers } from '../server/people/users/users.ts'

type Message<T extends ToServer['type']> = Extract<ToServer, { type: T }>

let server: Awaited<ReturnType<typeof startServer>> | undefined
let sharing: SharingSwitch | undefined

function post(message: FromServer): void {
  process.parentPort.postMessage(message)
}

const logAt = (level: 'info' | 'warn' | 'error') => (message: string) => post({ type: 'log', level, message })
const log = { info: logAt('info'), warn: logAt('warn'), error: logAt('error') }

function explain(error: unknown, what: string): ErrorData {
  if (error instanceof ApiError) return responseError(error.status, error.body).toData()
  if (error instanceof BackupFailure) return { code: 'backup_failed', message: error.message }
  if (error instanceof DatabaseRefusal || error instanceof AppError)
    return { code: error.code, message: error.message }
  log.error(error instanceof Error ? (error.stack ?? error.message) : String(error))
  return {
    code: 'SERVER_FAILED',
    message: `${what}: ${error instanceof Error ? error.message : String(error)}`,
  }
}

async function start({ dataDir, example, mayShare }: Message<'start'>): Promise<void> {
  try {
    const jobThreadEntry = join(import.meta.dirname, 'job-thread.js')
    // The start that follows this exit checks the whole file, and refuses it.
    const onDamage = () => process.exit(1)
    server = await startServer({
      database: { dataDir },
      host: '127.0.0.1',
      port: 0,
      jobThreadEntry,
      log,
      onDamage,
    })
    if (example && !(await hasUsers(server.ctx.db))) {
      const { seedExample } = await import('../server/exchange/example/seed.ts')
      await seedExample(server.ctx)
    }
    const { url, databaseId, launchKey } = server
    post({ type: 'started', url, databaseId, launchKey, hasUsers: await hasUsers(server.ctx.db) })
    if (!mayShare) return
    const host = process.env.BIONABIO_SHARE_HOST || '0.0.0.0'
    sharing = new SharingSwitch(server, { dataDir, host }, (status) => post({ type: 'sharing', status }))
    await sharing.follow()
  } catch (error) {
    post({ type: 'refused', error: explain(error, 'Não foi possível abrir o banco de dados') })
  }
}

async function carryOut(request: PrivateRequest): Promise<void> {
  if (!server) throw generalError('SERVER_UNREACHABLE')
  if (request.type === 'share' || request.type === 'mark-moved') {
    if (!sharing) throw new AppError('EXAMPLE_NOT_SHARED', EXAMPLE_NOT_SHARED)
    return request.type === 'share' ? sharing.turn(request.enabled) : sharing.markMoved(request.at)
  }
  const { db } = server.ctx
  if (request.type === 'recover-account') return recoverWithCode(db, request.recovery)
  if (await hasUsers(db)) throw new AppError('FORBIDDEN', 'Este banco de dados já tem um administrador.')
  await createUser(db, { ...request.admin, is_staff: true, is_researcher: true })
}

async function answer(request: PrivateRequest): Promise<void> {
  try {
    await carryOut(request)
    post({ type: 'answered' })
  } catch (error) {
    post({ type: 'answered', error: explain(error, 'Não foi possível gravar a alteração') })
  }
}

async function handle(message: ToServer): Promise<void> {
  if (message.type === 'start') return start(message)
  if (message.type !== 'stop') return answer(message)
  try {
    await sharing?.stop()
    await server?.close()
  } finally {
    process.exit(0)
  }
}

// One at a time, so that a stop never interrupts a migration.
const turns = new Mutex()
process.parentPort.on(
  'message',
  ({ data }: { data: ToServer }) => void turns.runExclusive(() => handle(data)),
)
