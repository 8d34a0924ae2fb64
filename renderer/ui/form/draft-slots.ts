import type { TypedForm } from '../../../electron/domain/deposit/drafts.ts'
import { textOf } from '../../../electron/domain/deposit/typed-form.ts'

export const NEW_HOST_SLOT = 'host:new'

export function newSampleSlot(hostId: number | null | undefined): string {
  return `sample:new:${hostId ?? 'none'}`
}

export function hostDraftTitle(form: TypedForm, kind = 'Novo hospedeiro'): string {
  return [kind, textOf(form.other_catalog_numbers), textOf(form.scientific_name)].filter(Boolean).join(' · ')
}
