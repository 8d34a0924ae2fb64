import { existsSync } from 'node:fs'
import { hostname } from 'node:os'
import { resolve } from 'node:path'
import { type Api, createApi } from '../client/api.ts'
import { signIn } from '../client/session.ts'
import { copyStatus, enrol, type LocalCopy, syncNow } from '../client/sync.ts'
import { memoryTokenStore } from '../client/token-store.ts'
import { hasCode, hasStatus } from '../domain/app-error.ts'
import { counted } from '../domain/counts.ts'
import { COPY_REVOKED, REVOKED_MESSAGE } from '../domain/sync/schemas.ts'
import { hasUsers } from '../server/people/users/users.ts'
import { mainFile } from '../server/platform/db/connect.ts'
import { startServer } from '../server/start.ts'
import { locationOf } from './database-options.ts'
import { onInterruption } from './interruption.ts'
import { readPassword } from './password.ts'
import { type Route, routeTo, signInAt } from './sign-in.ts'
import type { SyncOptions } from './sync.ts'

const NOT_ADMITTED =
  'O laboratório não aceitou este e-mail com esta senha. Se a conta foi desativada, o trabalho dela espera lá como divergência, e não entra nesta contagem.'

function apiAt({ server, fetch }: Route): Api {
  return createApi({ baseUrl: server, fetch, tokens: memoryTokenStore(), workstation: hostname() })
}

async function exchange(lab: Api, copy: LocalCopy): Promise<void> {
  const interruption = new AbortController()
  onInterruption(() => interruption.abort())
  const { sent, received, revoked } = await syncNow({ lab: lab.with({ signal: interruption.signal }), copy })
  const status = await copyStatus(copy)
  console.log(
    `Alterações enviadas: ${sent}. Linhas recebidas: ${received}. Divergências em aberto: ${status?.conflicts}.`,
  )
  if (status?.files_to_receive)
    console.error(`O laboratório ainda não tem ${counted(status.files_to_receive, 'anexo')}.`)
  if (revoked) throw new Error(REVOKED_MESSAGE)
}

export async function syncCopy(options: SyncOptions, jobThreadEntry: URL): Promise<void> {
  const database = locationOf(options)
  const route = await routeTo(options)
  const password = await readPassword()
  // Somebody whom the lab no longer admits can still send in their work, which then waits there as disputes.
  const session = await signInAt(route, options, password).catch((error: unknown) => {
    if (hasStatus(error, 401) && existsSync(mainFile(resolve(options.data)))) return { refusal: error }
    throw error
  })
  const log = { info() {}, warn: console.error, error: console.error }
  const server = await startServer({ database, host: '127.0.0.1', port: 0, jobThreadEntry, log })
  try {
    const copy = { api: apiAt({ server: server.url }), key: server.launchKey }
    const isCopy = (await copyStatus(copy)) !== null
    if (!isCopy && (await hasUsers(server.ctx.db)))
      throw new Error(
        'Esta pasta tem um banco de dados que não é uma cópia de campo. Use uma pasta nova. Nada foi alterado.',
      )
    if (isCopy && (options.project ?? options.name))
      throw new Error('--project e --name só valem para uma cópia nova. Repita sem eles, ou use outra pasta.')
    if ('refusal' in session)
      await signIn(copy.api, options.email, password).catch(() => Promise.reject(session.refusal))
    else {
      const wanted = { name: options.name ?? hostname(), projects: options.project ?? null }
      await enrol({ lab: session.api, copy, password, ...wanted }).catch((error: unknown) => {
        if (!hasCode(error, COPY_REVOKED)) throw error
      })
    }
    await exchange(apiAt(route), copy)
    if ('refusal' in session) console.error(NOT_ADMITTED)
  } finally {
    await server.close()
    if ('close' in session) await session.close()
  }
}
