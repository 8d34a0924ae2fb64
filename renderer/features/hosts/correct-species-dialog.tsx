import { Button, Modal, Text } from '@mantine/core'
import { useState } from 'react'
import { checkForm } from '../../../electron/domain/deposit/check-form.ts'
import { toTypedForm } from '../../../electron/domain/deposit/typed-form.ts'
import { counted } from '../../ui/format.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'
import { formErrors } from '../../ui/form/editing.ts'
import { Field, FieldGrid, Fields } from '../../ui/form/field.tsx'
import { FormFrame } from '../../ui/form/form-frame.tsx'
import { useFieldSet } from '../../ui/form/use-entity-form.ts'
import { OUTDATED } from '../../ui/form/use-extras.ts'
import { useOfferToCorrect } from './other-captures.tsx'
import { requireWholeSpecies } from './whole-species.ts'

interface CorrectSpeciesDialogProps {
  recordIds?: readonly number[]
  hostIds?: readonly number[]
  onClose(): void
  onSaved?(): void
}

/** Gives one species to the hosts named and to the hosts of the records named. */
export function CorrectSpeciesDialog({
  recordIds = [],
  hostIds = [],
  onClose,
  onSaved,
}: CorrectSpeciesDialogProps) {
  const [blank] = useState(() => toTypedForm('host'))
  const { form, fields, submit } = useFieldSet('host', blank)
  const correction = useAction('hosts.correctSpecies', { invalidates: OUTDATED })
  const offerToCorrect = useOfferToCorrect()
  const count = recordIds.length + hostIds.length

  async function correct() {
    const { values, errors } = checkForm('host', form.getValues(), fields.vocabularies, blank)
    if (!values.scientific_name) errors.scientific_name ??= ['Espécie é obrigatória']
    if (Object.keys(errors).length > 0) throw formErrors(errors)
    await requireWholeSpecies(values)
    const { corrected, other_captures } = await correction.mutateAsync({
      ...values,
      scientific_name: String(values.scientific_name),
      record_ids: [...recordIds],
      host_ids: [...hostIds],
    })
    notifySuccess(`Espécie corrigida em ${counted(corrected, 'hospedeiro')}.`)
    await offerToCorrect(other_captures, values)
    onSaved?.()
    onClose()
  }

  return (
    <Modal opened onClose={onClose} title="Corrigir espécie" size={760}>
      <Fields value={fields}>
        <FormFrame
          entity="host"
          label="Corrigir espécie"
          submit={submit}
          errors={fields.errors}
          onSubmit={correct}
          actions={
            <>
              <Button variant="default" onClick={onClose}>
                Cancelar
              </Button>
              <Button type="submit" loading={submit.saving}>
                Corrigir espécie
              </Button>
            </>
          }
        >
          <Text size="sm">
            Com {counted(count, 'registro selecionado', 'registros selecionados')}, a correção vale para cada
            hospedeiro e para todas as amostras dele. O nome dado primeiro fica guardado como identificação
            original.
          </Text>
          <FieldGrid>
            <Field name="scientific_name" span={2} label="Espécie correta" autoFocus />
            <Field name="vernacular_name" span={2} />
            <Field name="classe" />
            <Field name="order" />
            <Field name="family" />
            <Field name="genus" />
            <Field name="identified_by" span={2} placeholder="Em branco, não muda" />
            <Field name="identification_method" span={2} placeholder="Em branco, não muda" />
          </FieldGrid>
        </FormFrame>
      </Fields>
    </Modal>
  )
}
