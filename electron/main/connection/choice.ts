import type { ConnectionState } from '../../../preload/app-state.ts'
import type { LabChoice, SavedConnection } from '../../../preload/channels/app.ts'
import { addressOf, urlOf, type PairedLab } from '../../domain/session/paired-lab.ts'
import { pairingCodeOf } from '../../domain/sharing/pairing-code.ts'

/** What a connection opens. A field copy is never in the settings: its own folder says that it is in use. */
export type Choice = SavedConnection | { mode: 'field'; dataDir: string; lab: LabChoice }

export function describeLab(lab: PairedLab): Partial<ConnectionState> {
  const shown = {
    computer: lab.computer,
    address: addressOf(lab),
    pairingCode: pairingCodeOf(lab.fingerprint),
  }
  return { mode: 'remote', url: urlOf(lab), lab: shown }
}

export function describeChoice(choice: Choice): Partial<ConnectionState> {
  if (choice.mode === 'field') return { ...describeChoice(choice.lab), mode: 'field' }
  if (choice.mode === 'lab') return describeLab(choice)
  return { mode: choice.mode, url: choice.mode === 'remote' ? choice.url : null }
}
