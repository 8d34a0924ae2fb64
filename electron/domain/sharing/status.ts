import { counted } from '../counts.ts'

export interface Workstation {
  computer: string
  address: string
  /** Null for a program other than the app, or an app too old to say. */
  version: string | null
  /** Empty while nobody is signed in there. */
  people: string[]
}

/** A database that is being shared. */
export interface Shared {
  computer: string
  addresses: string[]
  port: number
  pairingCode: string
  /** False on loopback, with no network, or where another program keeps the announcements' port to itself. */
  announced: boolean
  connected: Workstation[]
}

export interface SharingStatus {
  /** The administrator's switch. */
  enabled: boolean
  shared: Shared | null
  /** Why it is enabled and yet not shared. */
  failure: string | null
  /** When the lab was packed for another computer. From then on, no record changes here. */
  movedAt: string | null
}

export const NOT_SHARING: SharingStatus = { enabled: false, shared: null, failure: null, movedAt: null }

export const EXAMPLE_NOT_SHARED =
  'Os dados de exemplo não podem ser compartilhados na rede, porque a senha deles é pública.'

export const LAB_MOVED =
  'O laboratório foi copiado para outro computador, e este ficou só para consulta. Conecte-o ao novo, em Configurações, ou desista da mudança, em Administração.'

/** Said before anything that takes the database off the network. */
export function describeConnected(connected: readonly Workstation[]): string {
  if (connected.length === 0) return 'Nenhum outro computador está conectado agora.'
  const names = connected.map(({ computer, people }) =>
    people.length > 0 ? `${computer} (${people.join(', ')})` : computer,
  )
  return `${counted(connected.length, 'computador está conectado', 'computadores estão conectados')}: ${names.join('; ')}.`
}
