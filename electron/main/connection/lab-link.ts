import { hostname } from 'node:os'
import { createApi } from '../../client/api.ts'
import { pair } from '../../client/pairing.ts'
import type { ClientOptions } from '../../client/requester.ts'
import { fetchServerInfo, type ServerInfo } from '../../client/session.ts'
import { memoryTokenStore } from '../../client/token-store.ts'
import { AppError, hasCode, hasStatus } from '../../domain/app-error.ts'
import { parseLabAddress, urlOf, type PairedLab, type Place } from '../../domain/session/paired-lab.ts'
import { TROUBLES, troubleMessage, type ServerTrouble } from '../../domain/session/server-trouble.ts'
import { updateAdvice } from '../../domain/sharing/versions.ts'
import { findLab, knock } from './find-lab.ts'

const RETRY_MS = 3000
/** Often enough for a page that makes no calls, such as the sign-in page, to notice a loss. */
const WATCH_MS = 15_000

/** Connections to the holder of one key. A cut cable raises no error, so `cut` ends what still waits on them. */
function openLine(fingerprint: string) {
  const ended = new AbortController()
  // Loaded here, so that only a paired workstation pays for it at launch.
  const pinned = import('../../client/pinned-fetch.ts').then((it) => it.pinnedFetch(fingerprint))
  const send: typeof fetch = async (input, init) => {
    const own = init?.signal ?? (input instanceof Request ? input.signal : null)
    const signal = own ? AbortSignal.any([own, ended.signal]) : ended.signal
    // Whatever went wrong, another key included, the search that follows says what it was.
    return (await pinned)(input, { ...init, signal }).catch(() => Promise.reject(new Error('No answer')))
  }
  return { send, cut: () => ended.abort(new Error('No answer')) }
}

function visitorAt(place: Place, send: typeof fetch) {
  return createApi({
    baseUrl: urlOf(place),
    fetch: send,
    workstation: hostname(),
    tokens: memoryTokenStore(),
  })
}

/** Nothing but a handshake is sent until the key matches the code. */
export async function pairWith(address: string, code: string, signal?: AbortSignal): Promise<PairedLab> {
  const place = parseLabAddress(address)
  if (!place.ok) throw new AppError('INVALID_ADDRESS', place.message)
  const { host, port } = place
  const fingerprint = await pair({ host, port }, code)
  const lab = await visitorAt(place, openLine(fingerprint).send)
    .with({ signal })
    .call('sharing.lab')
    .catch((error: unknown) => {
      if (!hasStatus(error, 401, 403, 404) && !hasCode(error, 'INVALID_RESPONSE')) throw error
      throw new AppError('NOT_A_SERVER', 'Este endereço respondeu, mas não é um BIONABIO compartilhado.')
    })
  const advice = updateAdvice(lab)
  if (advice) throw new AppError('UPDATE_NEEDED', advice)
  const { computer, database_id: databaseId } = lab
  return { mode: 'lab', fingerprint, databaseId, computer, host, port, pairedHost: host }
}

/** The way to a paired lab, wherever on the network it is now. All that is sent to it goes by `route`. */
export class LabLink {
  lab: PairedLab
  trouble: ServerTrouble | null = null
  /** What it last said that it offers. */
  info: ServerInfo | null = null
  readonly route: Omit<ClientOptions, 'tokens'>
  #onChange: (() => void) | null
  #line: ReturnType<typeof openLine>
  #checking: Promise<void> | null = null
  #timer: NodeJS.Timeout | undefined

  constructor(lab: PairedLab, onChange: () => void) {
    this.lab = lab
    this.#onChange = onChange
    this.#line = openLine(lab.fingerprint)
    this.route = {
      baseUrl: () => this.#url(),
      fetch: (input, init) => this.#line.send(input, init),
      workstation: hostname(),
      // Repeats nothing, but has the call fail with the reason that the search finds.
      recover: async () => {
        await this.check()
        await this.#url()
        return false
      },
      onReachability: (reachable) => void (reachable || this.check()),
    }
  }

  /** Finds the lab and asks what it offers, and from then on does so by itself. */
  check(): Promise<void> {
    if (!this.#onChange) return Promise.resolve()
    return (this.#checking ??= this.#check().finally(() => {
      this.#checking = null
      clearTimeout(this.#timer)
      if (this.#onChange)
        this.#timer = setTimeout(() => void this.check(), this.trouble ? RETRY_MS : WATCH_MS)
    }))
  }

  /** For the same key, paired again at another place. */
  async moveTo(lab: PairedLab): Promise<void> {
    await this.#checking
    this.lab = lab
    await this.check()
  }

  stop(): void {
    this.#onChange = null
    clearTimeout(this.#timer)
  }

  async #url(): Promise<string> {
    if (this.trouble ? this.trouble.kind === 'searching' : !this.info) await this.check()
    if (this.trouble) throw new AppError('SERVER_UNREACHABLE', troubleMessage(this.trouble))
    return urlOf(this.lab)
  }

  async #check(): Promise<void> {
    this.trouble = (await this.#locate()) ?? (await this.#greet())
    this.#onChange?.()
  }

  /** The network is asked only once the lab has failed to answer where it was. */
  async #locate(): Promise<ServerTrouble | null> {
    const { lab } = this
    if (!this.trouble || this.trouble.kind === 'version') {
      if ((await knock(lab, lab)) === 'ours') return null
      this.trouble = TROUBLES.searching(lab.computer)
      this.#onChange?.()
    }
    const found = await findLab(lab)
    if ('trouble' in found || urlOf(found.place) !== urlOf(lab)) {
      this.#line.cut()
      this.#line = openLine(lab.fingerprint)
    }
    if ('trouble' in found) return found.trouble
    this.lab = { ...lab, ...found.place }
    return null
  }

  async #greet(): Promise<ServerTrouble | null> {
    const api = visitorAt(this.lab, this.#line.send)
    try {
      const lab = await api.call('sharing.lab')
      this.lab = { ...this.lab, computer: lab.computer, databaseId: lab.database_id }
      const advice = updateAdvice(lab)
      if (advice) return TROUBLES.version(advice)
      this.info = await fetchServerInfo(api)
      return null
    } catch {
      // Its key has just answered, so a lab that was working is only slow.
      if (this.info && !this.trouble) return null
      return TROUBLES.off(this.lab.computer)
    }
  }
}
