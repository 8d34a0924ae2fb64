import { addressOf, type Place } from './paired-lab.ts'

/** Why a server on another computer cannot be used just now, in pt-BR. */
export interface ServerTrouble {
  kind: 'searching' | 'no-network' | 'off' | 'silent' | 'firewall' | 'other-key' | 'version'
  title: string
  advice: string
}

const turnOn = (computer: string) => ({
  title: `Ligue o computador ${computer}.`,
  advice: 'Os dados ficam nele, e lá o BIONABIO deve estar aberto e compartilhando.',
})

export const TROUBLES = {
  searching: (computer: string) => ({
    kind: 'searching',
    title: `Procurando o computador ${computer} na rede…`,
    advice: '',
  }),
  noNetwork: (computer: string) => ({
    kind: 'no-network',
    title: 'Este computador está sem rede.',
    advice: `Confira o cabo ou o Wi-Fi: os dados ficam no computador ${computer}.`,
  }),
  off: (computer: string) => ({ kind: 'off', ...turnOn(computer) }),
  /** Its name is known to the network, which proves little: a name outlives a shutdown. */
  silent: (computer: string) => ({
    kind: 'silent',
    title: turnOn(computer).title,
    advice: `${turnOn(computer).advice} Se já está assim, o firewall dele deve estar bloqueando a conexão.`,
  }),
  firewall: (computer: string) => ({
    kind: 'firewall',
    title: `O computador ${computer} aparece na rede, mas não aceita a conexão.`,
    advice: 'O firewall dele deve estar bloqueando o BIONABIO.',
  }),
  otherKey: (computer: string, place: Place) => ({
    kind: 'other-key',
    title: `A chave do computador ${computer} mudou, e a conexão foi interrompida.`,
    advice: `Quem responde em ${addressOf(place)} não tem a chave pareada, e nada lhe foi enviado. Ou os dados mudaram de computador sem as chaves, ou outro computador tomou o lugar dele. Pergunte à administração antes de parear de novo.`,
  }),
  version: (advice: string) => ({ kind: 'version', title: 'As versões não trabalham juntas.', advice }),
} satisfies Record<string, (...args: never[]) => ServerTrouble>

export function troubleMessage({ title, advice }: ServerTrouble): string {
  return `${title} ${advice}`.trim()
}
