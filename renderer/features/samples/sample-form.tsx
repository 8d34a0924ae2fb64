import { Box, Button, Text, TextInput } from '@mantine/core'
import { useEffect, useEffectEvent } from 'react'
import { AppError } from '../../../electron/domain/app-error.ts'
import type { TypedForm } from '../../../electron/domain/deposit/drafts.ts'
import type { SentValues } from '../../../electron/domain/deposit/save.ts'
import { isFilled, pickTyped, toTypedForm } from '../../../electron/domain/deposit/typed-form.ts'
import { type Host, hostLabel } from '../../../electron/domain/hosts/schemas.ts'
import { CAPTURE_FIELDS } from '../../../electron/domain/catalogue/derive.ts'
import { HOST_MISSING, type Sample } from '../../../electron/domain/samples/schemas.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'
import { newSampleSlot } from '../../ui/form/draft-slots.ts'
import { Field, FieldGrid, Fields } from '../../ui/form/field.tsx'
import { FormFrame, Remarks, Section } from '../../ui/form/form-frame.tsx'
import { HelpButton } from '../../ui/form/help.tsx'
import { RepeatButton } from '../../ui/form/repeat-button.tsx'
import { useEntityForm } from '../../ui/form/use-entity-form.ts'
import { OUTDATED, useExtras } from '../../ui/form/use-extras.ts'
import { MESSAGE_MS } from '../../ui/form/timings.ts'
import { CollectionSection } from './collection-section.tsx'

function captureOf(host: Host | undefined): TypedForm {
  const copied = Object.entries(pickTyped(toTypedForm('host', host), CAPTURE_FIELDS))
  return Object.fromEntries(copied.filter(([, value]) => isFilled(value)))
}

interface SampleFormProps {
  host?: Host
  sample?: Sample
  /** What a new sample starts with. */
  start?: TypedForm
  onSaved?(sample: Sample, wasNew: boolean): void
}

export function SampleForm({ host, sample, start, onSaved }: SampleFormProps) {
  const extras = useExtras()
  const { fields, submit, draft, isNew, save, saveDraft, prefill } = useEntityForm({
    entity: 'sample',
    row: sample,
    start,
    slot: sample ? `sample:${sample.id}` : newSampleSlot(host?.id),
    title: () =>
      sample
        ? `Correção da amostra ${sample.material_sample_id}`
        : host
          ? `Nova amostra de ${hostLabel(host)}`
          : 'Nova amostra',
    parentDate: host?.event_date,
  })
  const saving = useAction('samples.save', { invalidates: OUTDATED })
  const drafting = useAction('samples.saveDraft', { invalidates: ['deposit.drafts'] })
  const frozen = !isNew && !extras

  // The box may have been ticked before the host was saved, or before its date was corrected.
  const followHost = useEffectEvent(() => {
    if (isNew && fields.values.mesmo_captura === true) prefill(captureOf(host))
  })
  useEffect(() => followHost(), [fields.values.mesmo_captura, host?.event_date, host?.sis_bio, host?.ceua])

  function hostKeys(): SentValues {
    if (!host) throw new AppError('HOST_MISSING', HOST_MISSING)
    return { hospedeiro: host.id, catalog_number: host.catalog_number }
  }

  async function saveSample() {
    if (frozen) return
    const keys = hostKeys()
    const saved = await save((row) => saving.mutateAsync({ ...row, values: { ...row.values, ...keys } }))
    const next = sample ? '' : ' Agora você pode gerenciar as alíquotas.'
    notifySuccess(`Amostra salva com sucesso!${next}`, MESSAGE_MS)
    onSaved?.(saved, !sample)
  }

  async function storeDraft() {
    await saveDraft(
      ({ values, form }) => drafting.mutateAsync({ values: { ...values, ...hostKeys() }, form }),
      extras,
    )
    notifySuccess('Rascunho de amostra salvo com sucesso!', MESSAGE_MS)
  }

  /** A date or a permit typed by hand is no longer the capture's. */
  const setOwn = (changes: TypedForm) =>
    fields.set(fields.values.mesmo_captura ? { ...changes, mesmo_captura: false } : changes)

  return (
    <Fields value={fields}>
      <FormFrame
        entity="sample"
        label="Amostra"
        submit={host && submit.failure?.code === 'HOST_MISSING' ? { ...submit, failure: null } : submit}
        errors={fields.errors}
        draft={draft}
        onSubmit={saveSample}
        status={frozen && <Text size="sm">Este servidor não permite alterar uma amostra já salva.</Text>}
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
            <Button type="submit" loading={saving.isPending} disabled={frozen}>
              Salvar Amostra
            </Button>
          </>
        }
      >
        <Box component="fieldset" disabled={frozen} display="contents">
          <Section
            title="Amostra"
            aside={
              <>
                {isNew && <RepeatButton>Repetir coletor e transporte da última amostra</RepeatButton>}
                <HelpButton topic="arctos" />
              </>
            }
          >
            <FieldGrid>
              <TextInput
                label="Número de catálogo"
                placeholder="Salve o hospedeiro primeiro"
                variant="filled"
                readOnly
                tabIndex={-1}
                style={{ gridColumn: 'span 2' }}
                value={host?.catalog_number ?? sample?.hospedeiro_catalog_number ?? ''}
              />
              <Field name="material_sample_id" span={2} placeholder="Gerado ao salvar" />
              {extras && <Field name="other_sample_id" span={2} />}
            </FieldGrid>
            <FieldGrid>
              <Field name="material_sample" />
              {extras && <Field name="body_part" placeholder="Fígado, encéfalo..." />}
              <Field name="recorded_by" span={2} />
              <Field name="transport" span={2} />
              <Box pt={32} style={{ gridColumn: 'span 2' }}>
                <Field
                  name="mesmo_captura"
                  label="Mesma data e licenças da captura"
                  onSet={(changes) =>
                    fields.set({ ...changes, ...(changes.mesmo_captura === true && captureOf(host)) })
                  }
                />
              </Box>
              <Field name="event_date" onSet={setOwn} />
              <Field name="sis_bio" onSet={setOwn} />
              <Field name="ceua" onSet={setOwn} />
              <Field name="arctos" yesNo />
              <Field name="sampling_protocol" span={3} />
              {extras && <Field name="tags" span={3} placeholder="Digite e tecle Enter" />}
              <Remarks />
            </FieldGrid>
          </Section>
          <CollectionSection />
        </Box>
      </FormFrame>
    </Fields>
  )
}
