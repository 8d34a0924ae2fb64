import { Button, Group, PasswordInput, Stack } from '@mantine/core'
import { useForm } from '@mantine/form'
import { passwordChangeSchema } from '../../../electron/domain/accounts/schemas.ts'
import { useSession } from '../../ui/app-state.ts'
import { fieldErrors } from '../../ui/field-errors.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { useServerConfirmation } from '../../ui/server-confirmation.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'
import { NewPasswordFields, newPasswordRules, NO_NEW_PASSWORD } from './new-password-fields.tsx'

/** `onClose` is for the dialog. The page needs none: the route guard moves on once the password is no longer temporary. */
export function PasswordForm({ onClose }: { onClose?: () => void }) {
  const server = useServerConfirmation(useSession().user?.email ?? '')
  const change = useAction('password.change', {
    onSuccess() {
      notifySuccess('Senha alterada com sucesso!')
      onClose?.()
    },
    onError(error) {
      form.setErrors({ new_password: fieldErrors(error).new_password })
      server.onError(error)
    },
  })
  const form = useForm({
    initialValues: { old_password: '', ...NO_NEW_PASSWORD },
    validate: {
      old_password: (password) =>
        passwordChangeSchema.shape.old_password.safeParse(password).error?.issues[0]?.message,
      ...newPasswordRules,
    },
    onValuesChange(): void {
      if (change.isError) change.reset()
    },
  })

  return (
    <form
      onSubmit={form.onSubmit((values) =>
        change.mutate({ ...values, confirmedServer: server.confirmedServer }),
      )}
    >
      <Stack gap="sm">
        {server.notice}
        <PasswordInput
          label="Senha atual"
          autoFocus
          data-autofocus
          {...form.getInputProps('old_password')}
          {...server.field}
        />
        <NewPasswordFields inputProps={form.getInputProps} />
        <ErrorAlert error={change.error} />
        <Group justify="flex-end" gap="xs" mt={4} grow={!onClose}>
          {onClose && (
            <Button variant="default" onClick={onClose}>
              Cancelar
            </Button>
          )}
          <Button type="submit" loading={change.isPending}>
            Alterar senha
          </Button>
        </Group>
      </Stack>
    </form>
  )
}
