import { Alert, SimpleGrid, TagsInput, TextInput } from '@mantine/core'
import { schemaResolver, useForm } from '@mantine/form'
import { useState } from 'react'
import type { z } from 'zod'
import { LABORATORY_FIELDS as FIELDS } from '../../../electron/domain/catalogue/directory.ts'
import {
  laboratoryFormSchema,
  type ManagedLaboratory,
  managedLaboratorySchema,
} from '../../../electron/domain/laboratories/schemas.ts'
import { fieldErrors } from '../../ui/field-errors.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'
import { FormDialog } from '../../ui/form-dialog.tsx'
import { MunicipalitySelect, UfSelect } from '../../ui/pickers/place-fields.tsx'
import { useVocabularies } from '../../ui/use-vocabularies.ts'

const HOST_GROUPS = ['Anfíbios', 'Aves', 'Mamíferos', 'Répteis']

function formValues(laboratory?: ManagedLaboratory): z.infer<typeof laboratoryFormSchema> {
  return {
    laboratorio: laboratory?.laboratorio ?? '',
    contato1: laboratory?.contato1 ?? '',
    contato2: laboratory?.contato2 ?? '',
    state_province: laboratory?.state_province ?? '',
    municipality: laboratory?.municipality ?? '',
    hospedeiro: laboratory?.hospedeiro ?? [],
    amostra: laboratory?.amostra ?? [],
    patogeno: laboratory?.patogeno ?? [],
  }
}

/** With no `laboratory`, it adds one. */
export function LaboratoryDialog({
  laboratory,
  onClose,
}: {
  laboratory?: ManagedLaboratory
  onClose: () => void
}) {
  const vocabularies = useVocabularies()
  const [newer, setNewer] = useState<ManagedLaboratory>()
  const form = useForm({
    initialValues: formValues(laboratory),
    validate: schemaResolver(laboratoryFormSchema, { sync: true }),
  })
  const save = useAction('laboratories.save', {
    invalidates: ['laboratories.'],
    onSuccess() {
      notifySuccess('Laboratório salvo.')
      onClose()
    },
    onError(error) {
      form.setErrors(fieldErrors(error))
      if (error.current) setNewer(managedLaboratorySchema.safeParse(error.current).data)
    },
  })
  const suggestions = {
    hospedeiro: HOST_GROUPS,
    amostra: vocabularies.sample_type.map(({ label }) => label),
    patogeno: vocabularies.pathogen_category.map(({ label }) => label),
  }

  return (
    <FormDialog
      title={laboratory ? 'Editar laboratório' : 'Novo laboratório'}
      submitLabel={newer ? 'Salvar a minha versão' : 'Salvar'}
      pending={save.isPending}
      error={save.error?.fields ? null : save.error}
      onSubmit={form.onSubmit((values) =>
        save.mutate({ ...values, id: laboratory?.id, version: (newer ?? laboratory)?.version }),
      )}
      onClose={onClose}
    >
      <TextInput label="Nome do laboratório" required data-autofocus {...form.getInputProps('laboratorio')} />
      <SimpleGrid cols={2} spacing="sm">
        <TextInput label={FIELDS.contato1.label} {...form.getInputProps('contato1')} />
        <TextInput label={FIELDS.contato2.label} {...form.getInputProps('contato2')} />
        <UfSelect
          {...form.getInputProps('state_province')}
          onChange={(uf) => form.setValues({ state_province: uf, municipality: '' })}
        />
        <MunicipalitySelect uf={form.values.state_province} {...form.getInputProps('municipality')} />
      </SimpleGrid>
      {(['hospedeiro', 'amostra', 'patogeno'] as const).map((name) => (
        <TagsInput
          key={name}
          label={FIELDS[name].label}
          placeholder="Escolha, ou digite e tecle Enter"
          splitChars={[',', ';']}
          data={[...new Set(suggestions[name])]}
          {...form.getInputProps(name)}
        />
      ))}
      {newer && (
        <Alert color="yellow" p="sm" title="Versão salva">
          {Object.values(formValues(newer)).flat().filter(Boolean).join(' · ')}
        </Alert>
      )}
    </FormDialog>
  )
}
