import { Alert, Anchor, Button, Divider, Group, PasswordInput, Stack, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useEffect, useRef } from 'react'
import { Link } from 'react-router-dom'
import { GENERAL_ERRORS } from '../../../electron/domain/app-error.ts'
import { EXAMPLE_ACCOUNT } from '../../../electron/domain/example.ts'
import { Slot } from '../../ui/slot.tsx'
import { useAppState } from '../../ui/app-state.ts'
import { CardPage } from '../../ui/page.tsx'
import { useServerConfirmation } from '../../ui/server-confirmation.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'
import { describeConnection } from '../setup/describe-connection.ts'

export function LoginPage() {
  const { connection, session } = useAppState()
  const signIn = useAction('session.signIn', { onError: (error): void => server.onError(error) })
  const passwordInput = useRef<HTMLInputElement>(null)
  const example = connection.mode === 'example'
  const form = useForm({
    initialValues: example
      ? { email: EXAMPLE_ACCOUNT.email, password: EXAMPLE_ACCOUNT.password }
      : { email: '', password: '' },
    onValuesChange: () => signIn.reset(),
  })
  const server = useServerConfirmation(form.values.email)
  // Disabling the fields took the focus away.
  useEffect(() => {
    if (signIn.error) passwordInput.current?.select()
  }, [signIn.error])

  return (
    <CardPage title="Acesso ao BIONABIO" description={describeConnection(connection)}>
      {session.expired && signIn.isIdle && (
        <Alert color="yellow" p="sm">
          {GENERAL_ERRORS.AUTH_ERROR}
        </Alert>
      )}
      {example && (
        <Alert color="blue" p="sm" role="note">
          A conta de demonstração já está preenchida.
        </Alert>
      )}
      <ErrorAlert error={signIn.error} />
      <form
        onSubmit={form.onSubmit((values) =>
          signIn.mutate({ ...values, confirmedServer: server.confirmedServer }),
        )}
      >
        <Stack gap="sm">
          <TextInput
            label="E-mail"
            placeholder="Digite seu email"
            type="email"
            required
            withAsterisk={false}
            autoFocus
            disabled={signIn.isPending}
            {...form.getInputProps('email')}
          />
          {server.notice}
          <PasswordInput
            ref={passwordInput}
            label="Senha"
            placeholder="Digite sua senha"
            required
            withAsterisk={false}
            disabled={signIn.isPending}
            {...form.getInputProps('password')}
            {...server.field}
          />
          <Button type="submit" mt={4} disabled={signIn.isPending}>
            {signIn.isPending ? 'Entrando...' : 'Entrar'}
          </Button>
        </Stack>
      </form>
      {connection.mode === 'field' ? (
        <Text size="sm" ta="center">
          Use a sua conta do laboratório. Na primeira vez aqui, e com uma senha nova, ele precisa estar ao
          alcance.
        </Text>
      ) : (
        <Stack gap={6} align="center">
          <Anchor component={Link} to="/alterar-senha" size="sm">
            Esqueceu sua senha?
          </Anchor>
          <Text size="sm">
            Não tem conta?{' '}
            <Anchor component={Link} to="/cadastro" inherit>
              solicite seu cadastro aqui
            </Anchor>
          </Text>
        </Stack>
      )}
      <Divider />
      <Group justify="center" gap="md" fz="xs">
        <Slot name="loginLinks" />
      </Group>
    </CardPage>
  )
}
