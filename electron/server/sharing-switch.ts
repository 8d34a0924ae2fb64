import { isDeepStrictEqual } from 'node:util'
import { Mutex } from 'async-mutex'
import { AppError } from '../domain/app-error.ts'
import { DEFAULT_SHARING_PORT } from '../domain/sharing/announcement.ts'
import type { SharingStatus } from '../domain/sharing/status.ts'
import { errorCode } from './platform/db/store.ts'
import {
  NEVER_SHARED,
  readSharingState,
  type SharingState,
  writeSharingState,
} from './platform/sharing/state.ts'
import type { Share } from './share.ts'
import type { RunningServer } from './start.ts'

const CHECK_MS = 2000
const PORTS = Array.from({ length: 10 }, (_, step) => DEFAULT_SHARING_PORT + step)

/** Windows answers EACCES for a port that Hyper-V has reserved. */
const isTaken = (error: unknown) => /^(EADDRINUSE|EACCES)$/.test(errorCode(error))

function explain(error: unknown, port: number): string {
  if (error instanceof AppError) return error.message
  if (isTaken(error))
    return `A porta ${port} está em uso. Se o BIONABIO está aberto em outra conta deste computador, é ele que atende a rede, e nada precisa ser feito. Se não está, desligue e religue o compartilhamento, para que outra porta seja escolhida.`
  return `Não foi possível compartilhar na rede (${errorCode(error) || String(error)}).`
}

/**
 * The app's 'Compartilhar na rede'. It keeps the listener as the state's file says, which the app under another system
 * account may change too. Whichever has the port serves the lab, and the other takes over when that one quits.
 */
export class SharingSwitch {
  readonly #server: Pick<RunningServer, 'share'>
  readonly #place: { dataDir: string; host: string }
  readonly #onChange: (status: SharingStatus) => void
  readonly #turns = new Mutex()
  readonly #timer = setInterval(() => this.#turns.isLocked() || void this.follow(), CHECK_MS)
  #state = NEVER_SHARED
  #share: Share | null = null
  #failure: string | null = null
  #told: SharingStatus | undefined

  constructor(
    server: Pick<RunningServer, 'share'>,
    place: { dataDir: string; host: string },
    onChange: (status: SharingStatus) => void,
  ) {
    this.#server = server
    this.#place = place
    this.#onChange = onChange
  }

  /** Never rejects: a failure is part of the status. */
  follow(): Promise<void> {
    return this.#turns.runExclusive(async () => {
      this.#state = readSharingState(this.#place.dataDir, this.#state)
      await this.#apply()
    })
  }

  /** Only here is the port chosen, since the workstations remember it. A failure leaves the switch off. */
  turn(enabled: boolean): Promise<void> {
    return this.#turns.runExclusive(async () => {
      if (!enabled) return this.#save({ enabled })
      this.#share ??= await this.#shareOnFreePort()
      await this.#save({ enabled, port: this.#share.status().port })
    })
  }

  /** Null takes the move back, and the lab is shared again if it was before. */
  markMoved(moved_at: string | null): Promise<void> {
    return this.#turns.runExclusive(() => this.#save({ moved_at }))
  }

  /** The listener itself closes with the server. */
  async stop(): Promise<void> {
    clearInterval(this.#timer)
    await this.#turns.waitForUnlock()
  }

  async #shareOnFreePort(): Promise<Share> {
    for (const port of new Set([this.#state.port, ...PORTS])) {
      try {
        return await this.#server.share(this.#place.host, port)
      } catch (error) {
        if (!isTaken(error)) throw new AppError('SHARING_FAILED', explain(error, port))
      }
    }
    throw new AppError(
      'SHARING_FAILED',
      `As portas de ${PORTS[0]} a ${PORTS.at(-1)} estão em uso por outros programas.`,
    )
  }

  async #save(change: Partial<SharingState>): Promise<void> {
    const state = { ...readSharingState(this.#place.dataDir, this.#state), ...change }
    try {
      writeSharingState(this.#place.dataDir, state)
      this.#state = state
    } finally {
      await this.#apply()
    }
  }

  async #apply(): Promise<void> {
    const { port, moved_at: movedAt } = this.#state
    const enabled = this.#state.enabled && !movedAt
    try {
      const open = this.#share
      if (open && (!enabled || open.status().port !== port)) {
        this.#share = null
        await open.close()
      }
      if (enabled) this.#share ??= await this.#server.share(this.#place.host, port)
      this.#failure = null
    } catch (error) {
      this.#failure = explain(error, port)
    }
    const status = { enabled, shared: this.#share?.status() ?? null, failure: this.#failure, movedAt }
    if (!isDeepStrictEqual(status, this.#told)) this.#onChange((this.#told = status))
  }
}
