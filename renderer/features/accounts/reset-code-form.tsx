import { Button, Stack, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useNavigate } from 'react-router-dom'
import { passwordResetSchema } from '../../../electron/domain/accounts/schemas.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'
import { NewPasswordFields, newPasswordRules, NO_NEW_PASSWORD } from './new-password-fields.tsx'

export function ResetCodeForm({ email }: { email: string }) {
  const navigate = useNavigate()
  const reset = useAction('password.reset', {
    onSuccess() {
      notifySuccess('Senha redefinida! Entre com a nova senha.')
      return navigate('/login')
    },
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
    <form onSubmit={form.onSubmit((values) => reset.mutate({ ...values, email }))}>
      <Stack gap="sm">
        <TextInput label="Código" autoFocus spellCheck={false} {...form.getInputProps('code')} />
        <NewPasswordFields inputProps={form.getInputProps} />
        <ErrorAlert error={reset.error} />
        <Button type="submit" mt={4} loading={reset.isPending}>
          Redefinir senha
        </Button>
      </Stack>
    </form>
  )
}
