import { Button, Group, PasswordInput, SimpleGrid, Stack, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { PASSWORD_RULE, passwordProblems } from '../../../electron/domain/passwords.ts'
import { useAppState } from '../../ui/app-state.ts'
import { fieldErrors } from '../../ui/field-errors.ts'
import { StandalonePage } from '../../ui/page.tsx'
import { offerRecoveryCode } from '../../ui/recovery-code.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'
import { BringLabButton } from '../backups/bring-lab-button.tsx'
import { ChangeConnectionButton } from './change-connection-button.tsx'

export default function FirstAdminPage() {
  const { database } = useAppState()
  const form = useForm({
    initialValues: { name: '', email: '', institution: '', password: '', confirmation: '' },
    validate: {
      name: (name) => (name.trim() ? null : 'Digite seu nome'),
      email: (email) => (email.trim() ? null : 'Por favor, digite seu e-mail.'),
      password: (password) => passwordProblems(password)[0] ?? null,
      confirmation: (confirmation, { password }) =>
        confirmation === password ? null : 'As senhas não coincidem',
    },
  })
  const create = useAction('connection.createFirstAdmin', {
    onSuccess: (_value, { password }) => offerRecoveryCode(password),
    onError: (error) => form.setErrors(fieldErrors(error)),
  })

  return (
    <StandalonePage
      width={580}
      title="Criar o primeiro administrador"
      description="Esta conta cuida dos cadastros, dos usuários e das cópias de segurança."
    >
      <form id="first-admin" noValidate onSubmit={form.onSubmit((values) => create.mutate(values))}>
        <Stack gap="sm">
          {!create.error?.fields && <ErrorAlert error={create.error} />}
          <TextInput label="Nome" required autoFocus {...form.getInputProps('name')} />
          <SimpleGrid cols={2} spacing="sm">
            <TextInput label="E-mail" type="email" required {...form.getInputProps('email')} />
            <TextInput label="Instituição" {...form.getInputProps('institution')} />
            <PasswordInput label="Senha" required {...form.getInputProps('password')} />
            <PasswordInput label="Confirmar senha" required {...form.getInputProps('confirmation')} />
          </SimpleGrid>
          <Text size="xs" c="dimmed">
            {PASSWORD_RULE}
          </Text>
          {database?.allAccounts === false && (
            <Text size="xs" c="dimmed">
              Só esta conta do sistema abrirá este banco de dados.
              {database.offer && ' Um administrador pode mudar isso depois, em Configurações.'}
            </Text>
          )}
        </Stack>
      </form>
      <Group justify="space-between" style={{ flexDirection: 'row-reverse' }}>
        <Button type="submit" form="first-admin" loading={create.isPending}>
          Criar administrador
        </Button>
        <ChangeConnectionButton label="Usar outro banco de dados" />
      </Group>
      <BringLabButton />
    </StandalonePage>
  )
}
