import { Anchor, Button, Stack, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { Link, Navigate } from 'react-router-dom'
import { codeRecoverySchema } from '../../../electron/domain/accounts/recovery-code.ts'
import { useSession } from '../../ui/app-state.ts'
import { fieldErrors } from '../../ui/field-errors.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { CardPage } from '../../ui/page.tsx'
import { offerRecoveryCode } from '../../ui/recovery-code.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'
import { NewPasswordFields, newPasswordRules, NO_NEW_PASSWORD } from './new-password-fields.tsx'

const problemOf = (name: 'email' | 'code') => (typed: string) =>
  codeRecoverySchema.shape[name].safeParse(typed).error?.issues[0]?.message

export default function RecoveryPage() {
  const form = useForm({
    initialValues: { email: '', code: '', ...NO_NEW_PASSWORD },
    validate: { email: problemOf('email'), code: problemOf('code'), ...newPasswordRules },
  })
  const recover = useAction('recoveryCode.use', {
    onSuccess(_value, { new_password }) {
      notifySuccess('Senha redefinida. O código usado não vale mais: guarde o novo.')
      return offerRecoveryCode(new_password)
    },
    onError: (error) => form.setErrors(fieldErrors(error)),
  })
  if (useSession().user) return <Navigate to="/registros" replace />
  return (
    <CardPage
      title="Usar o código de recuperação"
      description="Para administradores: digite o código que você guardou e escolha a nova senha."
      width={460}
    >
      <form noValidate onSubmit={form.onSubmit((values) => recover.mutate(values))}>
        <Stack gap="sm">
          <TextInput label="E-mail" type="email" autoFocus {...form.getInputProps('email')} />
          <TextInput label="Código de recuperação" spellCheck={false} {...form.getInputProps('code')} />
          <NewPasswordFields inputProps={form.getInputProps} />
          <ErrorAlert error={recover.error?.fields ? null : recover.error} />
          <Button type="submit" mt={4} loading={recover.isPending}>
            Redefinir senha
          </Button>
        </Stack>
      </form>
      <Anchor component={Link} to="/login" size="sm">
        Voltar ao login
      </Anchor>
    </CardPage>
  )
}
