import { Group, NativeSelect, Textarea, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useState } from 'react'
import { type Permit, PERMIT_KINDS } from '../../../electron/domain/duties/permits.ts'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import { fieldErrors } from '../../ui/field-errors.ts'
import { FormDialog } from '../../ui/form-dialog.tsx'
import { useAction } from '../../ui/use-call.ts'

const KINDS = Object.entries(PERMIT_KINDS).map(([value, label]) => ({ value, label }))

interface Props {
  /** With no UUID, it is what a new one starts from. */
  permit: Partial<Permit>
  onSaved(permit: Permit): void
  onClose(): void
}

export function PermitDialog({ permit, onSaved, onClose }: Props) {
  const [{ uuid, version }] = useState(permit)
  const form = useForm({
    initialValues: {
      kind: permit.kind ?? 'sis_bio',
      number: permit.number ?? '',
      title: permit.title ?? '',
      holder: permit.holder ?? '',
      issued_date: formatDate(permit.issued_date ?? ''),
      expiry_date: formatDate(permit.expiry_date ?? ''),
      notes: permit.notes ?? '',
    },
  })
  const saving = {
    invalidates: ['permits.', 'inbox.'],
    onSuccess: onSaved,
    onError: (error: unknown) => form.setErrors(fieldErrors(error)),
  }
  const create = useAction('permits.create', saving)
  const update = useAction('permits.update', saving)
  const { error, isPending } = uuid ? update : create
  return (
    <FormDialog
      title={uuid ? 'Editar licença' : 'Nova licença'}
      submitLabel="Salvar"
      pending={isPending}
      error={error?.fields ? null : error}
      onSubmit={form.onSubmit((values) =>
        uuid ? update.mutate({ ...values, uuid, version }) : create.mutate(values),
      )}
      onClose={onClose}
    >
      <Group grow align="flex-start" gap="xs">
        <NativeSelect label="Tipo" data={KINDS} {...form.getInputProps('kind')} />
        <TextInput
          label="Número"
          withAsterisk
          data-autofocus={!permit.number || undefined}
          {...form.getInputProps('number')}
        />
      </Group>
      <Group grow align="flex-start" gap="xs">
        <TextInput
          label="Data de emissão"
          placeholder="dd/mm/aaaa"
          withAsterisk
          data-autofocus={Boolean(permit.number) || undefined}
          {...form.getInputProps('issued_date')}
        />
        <TextInput label="Válida até" placeholder="dd/mm/aaaa" {...form.getInputProps('expiry_date')} />
      </Group>
      <TextInput label="Projeto" {...form.getInputProps('title')} />
      <TextInput label="Titular" {...form.getInputProps('holder')} />
      <Textarea label="Observações" {...form.getInputProps('notes')} />
    </FormDialog>
  )
}
