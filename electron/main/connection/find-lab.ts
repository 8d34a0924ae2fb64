import { lookup } from 'node:dns/promises'
import { isIP } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { fingerprintAt } from '../../client/pairing.ts'
import { hasCode } from '../../domain/app-error.ts'
import type { PairedLab, Place } from '../../domain/session/paired-lab.ts'
import { isLoopback } from '../../domain/session/server-address.ts'
import { TROUBLES, type ServerTrouble } from '../../domain/session/server-trouble.ts'
import { announcedLabs, ownAddresses } from './discovery.ts'

const PATIENCE_MS = 4000

type Answer = 'ours' | 'other-key' | 'silent' | 'nothing'

export interface Attempt {
  place: Place
  lead: 'address' | 'name' | 'announcement'
  answer: Answer
}

/** Who is at a place. It makes a handshake and sends nothing. */
export async function knock({ fingerprint }: PairedLab, { host, port }: Place): Promise<Answer> {
  try {
    return (await fingerprintAt({ host, port, timeoutMs: PATIENCE_MS })) === fingerprint
      ? 'ours'
      : 'other-key'
  } catch (error) {
    return hasCode(error, 'PEER_SILENT') ? 'silent' : 'nothing'
  }
}

async function placesNamed(name: string, port: number): Promise<Place[]> {
  const found = lookup(name, { family: 4, all: true }).catch(() => [])
  return (await Promise.race([found, sleep(PATIENCE_MS, [])])).map(({ address }) => ({ host: address, port }))
}

function leadsTo(lab: PairedLab): [Attempt['lead'], Promise<Place[]>][] {
  const { host, port, computer, pairedHost, databaseId } = lab
  const last: [Attempt['lead'], Promise<Place[]>] = ['address', Promise.resolve([{ host, port }])]
  if (isLoopback(pairedHost)) return [last]
  const names = [pairedHost, computer, `${computer.replace(/\..*/, '')}.local`]
    .filter((name) => !isIP(name))
    .map((name) => name.toLowerCase())
  const announced = announcedLabs().then((labs) =>
    labs.filter((it) => it.id === databaseId || it.computer === computer),
  )
  return [
    last,
    ['announcement', announced],
    ...[...new Set(names)].map((name): typeof last => ['name', placesNamed(name, port)]),
  ]
}

/** The likeliest reason why every attempt failed. */
export function diagnose(computer: string, attempts: Attempt[], hasNetwork: boolean): ServerTrouble {
  const stranger = attempts.find(({ answer }) => answer === 'other-key')
  if (stranger) return TROUBLES.otherKey(computer, stranger.place)
  if (!hasNetwork) return TROUBLES.noNetwork(computer)
  if (attempts.some(({ lead }) => lead === 'announcement')) return TROUBLES.firewall(computer)
  const named = attempts.some(({ lead, answer }) => lead === 'name' && answer === 'silent')
  return named ? TROUBLES.silent(computer) : TROUBLES.off(computer)
}

/** Tries the last address, the computer's names and the network's announcements at once, for the paired key. */
export function findLab(lab: PairedLab): Promise<{ place: Place } | { trouble: ServerTrouble }> {
  return new Promise((resolve, reject) => {
    async function attempt(lead: Attempt['lead'], { host, port }: Place): Promise<Attempt> {
      const place = { host, port }
      const answer = await knock(lab, place)
      if (answer === 'ours') resolve({ place })
      return { place, lead, answer }
    }
    const searches = leadsTo(lab).map(async ([lead, places]) =>
      Promise.all((await places).map((place) => attempt(lead, place))),
    )
    Promise.all(searches).then((attempts) => {
      const hasNetwork = isLoopback(lab.pairedHost) || ownAddresses().length > 0
      resolve({ trouble: diagnose(lab.computer, attempts.flat(), hasNetwork) })
    }, reject)
  })
}
