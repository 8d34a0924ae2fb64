import { Checkbox, ScrollArea, Stack, TextInput } from '@mantine/core'
import { schemaResolver, useForm } from '@mantine/form'
import { type Account, type Group, groupInputSchema } from '../../../electron/domain/admin/schemas.ts'
import { fieldErrors } from '../../ui/field-errors.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'
import { accountOptions } from './account-options.ts'
import { FormDialog } from '../../ui/form-dialog.tsx'

interface GroupDialogProps {
  /** None for a new group. */
  group?: Group
  accounts: Account[]
  onClose: () => void
}

export function GroupDialog({ group, accounts, onClose }: GroupDialogProps) {
  const form = useForm({
    initialValues: { name: group?.name ?? '', member_ids: group?.member_ids ?? [] },
    validate: schemaResolver(groupInputSchema, { sync: true }),
  })
  const save = useAction('groups.save', {
    invalidates: ['groups.', 'records.'],
    onSuccess() {
      notifySuccess('Grupo salvo.')
      onClose()
    },
    onError: (error) => form.setErrors(fieldErrors(error)),
  })

  return (
    <FormDialog
      title={group ? 'Editar grupo' : 'Novo grupo'}
      submitLabel="Salvar"
      pending={save.isPending}
      error={save.error?.fields ? null : save.error}
      onSubmit={form.onSubmit((values) => save.mutate({ id: group?.id, ...values }))}
      onClose={onClose}
    >
      <TextInput label="Nome do grupo" required data-autofocus {...form.getInputProps('name')} />
      <Checkbox.Group
        label="Integrantes"
        description="Cada um poderá ver os nomes, editar e remover os registros dos outros."
        withAsterisk
        value={form.values.member_ids.map(String)}
        error={form.errors.member_ids}
        onChange={(ids) => form.setFieldValue('member_ids', ids.map(Number))}
      >
        <ScrollArea.Autosize mah={280} type="auto" my={6}>
          <Stack gap="xs" p={4}>
            {accountOptions(accounts).map(({ value, label }) => (
              <Checkbox key={value} value={value} label={label} />
            ))}
          </Stack>
        </ScrollArea.Autosize>
      </Checkbox.Group>
    </FormDialog>
  )
}
