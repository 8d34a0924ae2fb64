import { Button, Stack, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useNavigate } from 'react-router-dom'
import { passwordResetSchema } from '../../../electron/domain/accounts/schemas.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { useServerConfirmation } from '../../ui/server-confirmation.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'
import { NewPasswordFields, newPasswordRules, NO_NEW_PASSWORD } from './new-password-fields.tsx'

export function ResetCodeForm({ email }: { email: string }) {
  const navigate = useNavigate()
  const server = useServerConfirmation(email)
  const reset = useAction('password.reset', {
    onSuccess() {
      notifySuccess('Senha redefinida! Entre com a nova senha.')
      return navigate('/login')
    },
    onError: server.onError,
  })
  const form = useForm({
    initialValues: { code: '', ...NO_NEW_PASSWORD },
    validate: {
      code: (code) => passwordResetSchema.shape.code.safeParse(code).error?.issues[0]?.message,
      ...newPasswordRules,
    },
    onValuesChange: () => reset.isError && reset.reset(),
  })

  return (
    <form
      onSubmit={form.onSubmit((values) =>
        reset.mutate({ ...values, email, confirmedServer: server.confirmedServer }),
      )}
    >
      <Stack gap="sm">
        <TextInput label="Código" autoFocus spellCheck={false} {...form.getInputProps('code')} />
        {server.notice}
        <NewPasswordFields inputProps={(name) => ({ ...form.getInputProps(name), ...server.field })} />
        <ErrorAlert error={reset.error} />
        <Button type="submit" mt={4} loading={reset.isPending}>
          Redefinir senha
        </Button>
      </Stack>
    </form>
  )
}
