/* Carries sealed messages between a field copy and its lab, by network or by file. It can read none of them. */
import { openAsBlob } from 'node:fs'
import { basename } from 'node:path'
import { AppError } from '../domain/app-error.ts'
import {
  type Carrier,
  type CopyStatus,
  type ExchangeSummary,
  exchangeSummarySchema,
  LAUNCH_KEY_HEADER,
  SUMMARY_HEADER,
  type SyncOutcome,
} from '../domain/sync/schemas.ts'
import type { Api } from './api.ts'
import { writeFileAtomically } from './atomic-file.ts'
import { type Download, parseReply, readDownload } from './replies.ts'
import { fetchServerInfo } from './session.ts'

/** A first page of a large lab, or a file of a long trip, takes minutes to write. */
const TAKE_MS = 30 * 60_000

/** A copy's own server, as the program that started it knows it. */
export interface LocalCopy {
  api: Api
  key: string
}

const headersFor = ({ key }: LocalCopy) => ({ [LAUNCH_KEY_HEADER]: key })

export async function copyStatus(copy: LocalCopy): Promise<CopyStatus | null> {
  return (await copy.api.call('sync.local', undefined, { headers: headersFor(copy) })).copy
}

interface Enrolment {
  /** Signed in as the person. */
  lab: Api
  copy: LocalCopy
  password: string
  /** Of a new copy. One that exists keeps its own. */
  name: string
  projects: string[] | null
}

/** Makes an empty database a field copy, or lets one more person sign in to one. Its records come with the next sync. */
export async function enrol({ lab, copy, password, name, projects }: Enrolment): Promise<void> {
  const [status, server] = [await copyStatus(copy), await fetchServerInfo(lab)]
  if (!server.capabilities.includes('sync'))
    throw new AppError('NOT_SUPPORTED', 'Este servidor não oferece cópias de campo.')
  if (status && status.lab_id !== server.database_id)
    throw new AppError('sync_other_lab', 'Esta cópia de campo é de outro laboratório. Nada foi enviado.')
  const grant = await lab.call(
    'sync.enrol',
    status ? { copy: status.uuid, name: status.name, projects: status.projects } : { name, projects },
  )
  await copy.api.call('sync.adopt', { grant, password }, { headers: headersFor(copy) })
}

function outgoing(copy: LocalCopy, by: Carrier, retire = false): Promise<Download> {
  return copy.api.download('sync.outgoing', { by, retire }, { headers: headersFor(copy) })
}

function incoming(copy: LocalCopy, file: File): Promise<SyncOutcome> {
  return copy.api.call('sync.incoming', { file }, { headers: headersFor(copy), timeoutMs: TAKE_MS })
}

async function inMemory(download: Download): Promise<File> {
  return new File([await readDownload(download, Infinity)], download.fileName ?? 'sync')
}

interface Sync {
  /** Needs no sign-in: the messages hold the copy's credential. */
  lab: Api
  copy: LocalCopy
  /** The copy is being given back: the lab revokes it once it has all of its work. */
  retire?: boolean
  onProgress?: (soFar: SyncOutcome) => void
}

/** Exchanges messages until neither side has more. Whatever cuts it short, what was exchanged by then stays so. */
export async function syncNow({ lab, copy, retire, onProgress }: Sync): Promise<SyncOutcome> {
  let total: SyncOutcome = { sent: 0, received: 0, outdated: false, more: true, revoked: false }
  while (total.more || (retire && !total.revoked)) {
    const file = await inMemory(await outgoing(copy, 'network', retire))
    const round = await incoming(copy, await inMemory(await lab.download('sync.exchange', { file })))
    total = { ...round, sent: total.sent + round.sent, received: total.received + round.received }
    onProgress?.(total)
  }
  return total
}

async function openFile(path: string): Promise<File> {
  const content = await openAsBlob(path).catch(() => {
    throw new AppError('FILE_NOT_FOUND', `Não foi possível ler o arquivo "${basename(path)}".`)
  })
  return new File([content], basename(path))
}

export async function saveForLab(copy: LocalCopy, path: string): Promise<void> {
  await writeFileAtomically(path, (await outgoing(copy, 'file')).stream)
}

/** At the lab: takes a copy's file, and saves the answer to it. */
export async function answerFile(lab: Api, path: string, answerPath: string): Promise<ExchangeSummary> {
  const answer = await lab.download('sync.exchange', { file: await openFile(path) }, { timeoutMs: TAKE_MS })
  await writeFileAtomically(answerPath, answer.stream)
  return parseReply(
    exchangeSummarySchema,
    JSON.parse(decodeURIComponent(answer.header(SUMMARY_HEADER) ?? 'null')),
  )
}

export async function openAnswer(copy: LocalCopy, path: string): Promise<SyncOutcome> {
  return incoming(copy, await openFile(path))
}
