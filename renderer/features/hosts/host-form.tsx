import { Button, Progress, Text } from '@mantine/core'
import { useEffect } from 'react'
import { CLINICAL_SIGNS, RANKS } from '../../../electron/domain/catalogue/host.ts'
import type { TypedForm } from '../../../electron/domain/deposit/drafts.ts'
import type { RowSave } from '../../../electron/domain/deposit/save.ts'
import { textOf } from '../../../electron/domain/deposit/typed-form.ts'
import { HOST_SECTIONS, hostProgress } from '../../../electron/domain/hosts/progress.ts'
import { type Host } from '../../../electron/domain/hosts/schemas.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'
import { hostDraftTitle, NEW_HOST_SLOT } from '../../ui/form/draft-slots.ts'
import { Fields } from '../../ui/form/field.tsx'
import { FormFrame } from '../../ui/form/form-frame.tsx'
import { useEntityForm } from '../../ui/form/use-entity-form.ts'
import { OUTDATED, useExtras } from '../../ui/form/use-extras.ts'
import { MESSAGE_MS } from '../../ui/form/timings.ts'
import { ClinicalSigns, Destination, SamplingQuestion } from './condition-sections.tsx'
import { Biometrics, CaptureLocation, Identification } from './host-sections.tsx'
import { useCarrySpecies } from './other-captures.tsx'
import { requireWholeSpecies } from './whole-species.ts'

/** A new host's unticked signs were looked for and not found. A changed species goes with all its ranks. */
function complete(save: RowSave, form: TypedForm): RowSave {
  const signs = form.vitality === 'morto' ? ['ectoparasitas'] : CLINICAL_SIGNS
  const implied = !save.id
    ? signs.map((sign) => [sign, false])
    : save.values.scientific_name
      ? RANKS.map((rank) => [rank, textOf(form[rank]) || null])
      : []
  return { ...save, values: { ...Object.fromEntries(implied), ...save.values } }
}

interface HostFormProps {
  host?: Host
  /** What a new host starts with. */
  start?: TypedForm
  onSpecies?(species: string): void
  onSaved?(host: Host, wasNew: boolean): void
}

export function HostForm({ host, start, onSpecies, onSaved }: HostFormProps) {
  const extras = useExtras()
  const { fields, submit, draft, isNew, save, saveDraft } = useEntityForm({
    entity: 'host',
    row: host,
    start,
    slot: host ? `host:${host.id}` : NEW_HOST_SLOT,
    title: (form) => hostDraftTitle(form, host && 'Correção do hospedeiro'),
  })
  const saving = useAction('hosts.save', { invalidates: OUTDATED })
  const drafting = useAction('hosts.saveDraft', { invalidates: ['deposit.drafts'] })
  const species = textOf(fields.values.scientific_name)
  const { percent, sections } = hostProgress(fields.values)
  useEffect(() => onSpecies?.(species), [onSpecies, species])

  const carrySpecies = useCarrySpecies()

  async function saveHost() {
    const saved = await save(async (row, form) => {
      await requireWholeSpecies(row.values)
      return saving.mutateAsync(complete(row, form))
    })
    notifySuccess(`Hospedeiro salvo com sucesso! Status: ${saved.status.label}`, MESSAGE_MS)
    if (host && extras) await carrySpecies([{ before: host, changed: saved }])
    onSaved?.(saved, !host)
  }

  async function storeDraft() {
    await saveDraft(drafting.mutateAsync, extras)
    notifySuccess('Rascunho de hospedeiro salvo com sucesso!', MESSAGE_MS)
  }

  return (
    <Fields value={fields}>
      <FormFrame
        entity="host"
        label="Hospedeiro"
        submit={submit}
        errors={fields.errors}
        draft={draft}
        onSubmit={saveHost}
        status={
          <>
            <Progress value={percent} w={160} aria-label="Campos principais preenchidos" />
            <Text size="sm">{percent}%</Text>
            <Text size="sm" c="dimmed">
              Seções habilitadas: {sections}/{HOST_SECTIONS}
            </Text>
          </>
        }
        actions={
          <>
            {isNew && (
              <Button
                variant="default"
                loading={drafting.isPending}
                onClick={() => void submit.run(storeDraft)}
              >
                Salvar Rascunho
              </Button>
            )}
            <Button type="submit" loading={saving.isPending}>
              Salvar Hospedeiro
            </Button>
          </>
        }
      >
        <Identification host={host} />
        {species && <Biometrics />}
        <CaptureLocation />
        <ClinicalSigns />
        <Destination />
        <SamplingQuestion />
      </FormFrame>
    </Fields>
  )
}
