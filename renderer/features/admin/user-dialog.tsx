import { Text, TextInput } from '@mantine/core'
import { schemaResolver, useForm } from '@mantine/form'
import { type Account, type Credentials, newAccountSchema } from '../../../electron/domain/admin/schemas.ts'
import { fieldErrors } from '../../ui/field-errors.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'
import { FormDialog } from '../../ui/form-dialog.tsx'
import { RoleFields } from './role-fields.tsx'

interface UserDialogProps {
  /** None for a new account. */
  account?: Account
  onCreated: (credentials: Credentials) => void
  onClose: () => void
}

export function UserDialog({ account, onCreated, onClose }: UserDialogProps) {
  const form = useForm({
    initialValues: {
      name: account?.name ?? '',
      email: account?.email ?? '',
      institution: account?.institution ?? '',
      is_researcher: account?.is_researcher ?? false,
      is_staff: account?.is_staff ?? false,
    },
    validate: schemaResolver(newAccountSchema, { sync: true }),
  })
  const options = { invalidates: ['users.'], onError: (error: unknown) => form.setErrors(fieldErrors(error)) }
  const create = useAction('users.create', { ...options, onSuccess: onCreated })
  const change = useAction('users.change', {
    ...options,
    onSuccess() {
      notifySuccess('Usuário atualizado.')
      onClose()
    },
  })
  const { isPending, error } = account ? change : create

  function submit(values: typeof form.values) {
    if (!account) return create.mutate(values)
    // Only what was edited is sent, so that another administrator's change to the rest stands.
    const edited = Object.entries(values).filter(([name]) => form.isDirty(name))
    change.mutate({ id: account.id, ...Object.fromEntries(edited) })
  }

  return (
    <FormDialog
      title={account ? 'Editar usuário' : 'Novo usuário'}
      submitLabel={account ? 'Salvar' : 'Criar usuário'}
      pending={isPending}
      error={error?.fields ? null : error}
      onSubmit={form.onSubmit(submit)}
      onClose={onClose}
    >
      <TextInput label="Nome" required data-autofocus {...form.getInputProps('name')} />
      <TextInput label="E-mail" type="email" required {...form.getInputProps('email')} />
      <TextInput label="Instituição" {...form.getInputProps('institution')} />
      <RoleFields inputProps={form.getInputProps} />
      {!account && (
        <Text size="xs" c="dimmed">
          A conta recebe uma senha temporária, mostrada no próximo passo.
        </Text>
      )}
    </FormDialog>
  )
}
