import { createSocket, type Socket } from 'node:dgram'
import { once } from 'node:events'
import { networkInterfaces } from 'node:os'
import Bonjour from 'bonjour-service'
import { type Announcement, SERVICE_TYPE } from '../../../domain/sharing/announcement.ts'
import type { Log } from '../context.ts'

const MDNS = { group: '224.0.0.251', port: 5353 }
const ADDRESS_CHECK_MS = 3000

/** This computer's addresses at which a server on `host` is reached from a network. None for loopback. */
function networkAddresses(host: string): string[] {
  const everywhere = host === '0.0.0.0' || host === '::'
  return Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(
      ({ family, internal, address }) => family === 'IPv4' && !internal && (everywhere || address === host),
    )
    .map(({ address }) => address)
}

/** The library's own socket speaks only on the default route's network, and throws where nobody can catch it. */
async function socketOn(address: string): Promise<Socket> {
  const socket = createSocket({ type: 'udp4', reuseAddr: true })
  try {
    await once(socket.bind(MDNS.port), 'listening')
    socket.addMembership(MDNS.group, address)
    socket.setMulticastInterface(address)
    socket.setMulticastTTL(255)
    return socket
  } catch (error) {
    socket.close()
    throw error
  }
}

/** Announces a lab on each network that it listens on, and anew whenever an address changes. */
export class Announcer {
  addresses: string[] = []
  readonly #listening: { host: string; port: number }
  readonly #txt: Announcement
  readonly #log: Log
  readonly #timer = setInterval(() => void this.follow(), ADDRESS_CHECK_MS)
  #speakers: Bonjour[] = []
  #work = Promise.resolve()

  constructor(listening: { host: string; port: number }, txt: Announcement, log: Log) {
    this.#listening = listening
    this.#txt = txt
    this.#log = log
  }

  get announced(): boolean {
    return this.#speakers.length > 0
  }

  /** Never rejects: where announcing fails, people can still type the address. */
  follow(): Promise<void> {
    return (this.#work = this.#work.then(() => this.#renew()).catch(this.#warn))
  }

  async stop(): Promise<void> {
    clearInterval(this.#timer)
    await this.#work
    await Promise.all(
      this.#speakers
        .splice(0)
        .map((speaker) => new Promise((done) => speaker.unpublishAll(() => speaker.destroy(done)))),
    )
  }

  readonly #warn = (error: unknown): void => this.#log.warn(`announcement: ${String(error)}`)

  async #renew(): Promise<void> {
    const addresses = networkAddresses(this.#listening.host)
    if (addresses.join() === this.addresses.join()) return
    this.addresses = addresses
    for (const speaker of this.#speakers.splice(0)) speaker.destroy()
    for (const address of addresses) await this.#announceOn(address).catch(this.#warn)
  }

  async #announceOn(address: string): Promise<void> {
    const options = { port: MDNS.port, socket: await socketOn(address), bind: false, multicast: false }
    const speaker = new Bonjour(options, this.#warn)
    this.#speakers.push(speaker)
    const id = this.#txt.id.slice(0, 8)
    speaker.publish({
      type: SERVICE_TYPE,
      // A name holds 63 bytes. The host's is our own, so as not to contradict what the system announces.
      name: `${this.#txt.computer.slice(0, 15)} ${id}`,
      host: `bionabio-${id}.local`,
      port: this.#listening.port,
      txt: this.#txt,
      disableIPv6: true,
      // A probe would silence the lab for good if anything else answered to its name.
      probe: false,
    })
  }
}
