import type { EventEmitter } from 'node:events'
import { networkInterfaces } from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Service } from 'bonjour-service'
import type { AnnouncedLab } from '../../domain/session/paired-lab.ts'
import { announcementSchema, SERVICE_TYPE } from '../../domain/sharing/announcement.ts'

/** Wi-Fi loses multicast packets, so the question is asked twice. */
const ANSWER_WAIT_MS = 700

export function ownAddresses(): string[] {
  return Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => address)
}

async function askFrom(address: string): Promise<Service[]> {
  const { Bonjour } = await import('bonjour-service')
  const options: object = { interface: address, bind: '0.0.0.0' }
  const bonjour = new Bonjour(options)
  // A port that another program holds is reported on a part that the library keeps private, and unheard it would throw.
  ;(bonjour as unknown as { server: { mdns: EventEmitter } }).server.mdns.on('error', () => undefined)
  try {
    const browser = bonjour.find({ type: SERVICE_TYPE })
    await sleep(ANSWER_WAIT_MS)
    browser.update()
    await sleep(ANSWER_WAIT_MS)
    return browser.services
  } finally {
    bonjour.destroy()
  }
}

/** The labs that answer now, on every network of this computer. Nothing listens once it has returned. */
export async function announcedLabs(): Promise<AnnouncedLab[]> {
  const services = (await Promise.all(ownAddresses().map(askFrom))).flat()
  const labs = services.flatMap(({ txt, referer, port }) => {
    const announcement = announcementSchema.safeParse(txt).data
    // Of the addresses that it lists, the one that it answered from is the one within reach.
    return announcement && referer ? [{ ...announcement, host: referer.address, port }] : []
  })
  return [...new Map(labs.map((lab) => [`${lab.host}:${lab.port}`, lab])).values()].sort((a, b) =>
    a.computer.localeCompare(b.computer, 'pt-BR', { numeric: true }),
  )
}
