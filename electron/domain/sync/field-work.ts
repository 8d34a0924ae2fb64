import type { Endpoint } from '../endpoint.ts'

export const ONLY_AT_THE_LAB =
  'Isto não pode ser feito em uma cópia de campo, porque não chegaria ao laboratório. Faça-o no banco do laboratório. Nada foi gravado.'

/** Each is a feature, or one of its endpoints. What they write either syncs, or is about this computer alone. */
const FIELD_WORK = [
  'aliquots',
  'attachments',
  'backups',
  'changes',
  'corrections',
  'deposit',
  'diagnoses',
  'entry',
  'exports.database',
  'exports.deleteJob',
  'exports.start',
  'hosts',
  'imports',
  'kits',
  'preprinted',
  'records.delete',
  'records.restore',
  'records.restoreHost',
  'samples',
  'session',
  'storage.boxCode',
  'storage.check',
  'sync.adopt',
  'sync.incoming',
  'sync.outgoing',
  'sync.settle',
  'tubes',
]

/** A field copy answers every read, and refuses any write that is not listed here. */
export function runsInTheField(name: string, { route }: Endpoint): boolean {
  return route.startsWith('GET ') || FIELD_WORK.some((each) => name === each || name.startsWith(`${each}.`))
}
