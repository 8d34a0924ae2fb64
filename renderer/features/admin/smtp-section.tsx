import {
  Alert,
  Badge,
  Button,
  Group,
  NativeSelect,
  NumberInput,
  PasswordInput,
  SimpleGrid,
  Stack,
  TextInput,
} from '@mantine/core'
import { schemaResolver, useForm } from '@mantine/form'
import { type Smtp, smtpSchema, type SmtpView } from '../../../electron/domain/admin/schemas.ts'
import { confirm } from '../../ui/confirm.tsx'
import { fieldErrors } from '../../ui/field-errors.ts'
import { notifyError, notifySuccess } from '../../ui/notify.tsx'
import { Panel } from '../../ui/page.tsx'
import { ErrorAlert, Loaded } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { useUnsaved } from '../../ui/use-unsaved.ts'

const SECURITY: { value: Smtp['security']; label: string }[] = [
  { value: 'starttls', label: 'STARTTLS (em geral, porta 587)' },
  { value: 'tls', label: 'SSL/TLS (em geral, porta 465)' },
  { value: 'none', label: 'Nenhuma' },
]

const BLANK: Smtp = { host: '', port: 587, security: 'starttls', username: '', password: '', from: '' }

function SmtpForm({ smtp }: SmtpView) {
  const onError = (error: unknown): void => form.setErrors(fieldErrors(error))
  const test = useAction('smtp.test', { onError })
  const save = useAction('smtp.save', {
    invalidates: ['smtp.'],
    onSuccess: () => notifySuccess('Configurações de e-mail salvas.'),
    onError,
  })
  const turnOff = useAction('smtp.turnOff', {
    invalidates: ['smtp.'],
    onError: (error) => notifyError(error),
  })
  const form = useForm<Smtp>({
    initialValues: { ...BLANK, ...smtp },
    validate: schemaResolver(smtpSchema, { sync: true }),
    onValuesChange() {
      test.reset()
      save.reset()
    },
  })
  const error = test.error ?? save.error
  useUnsaved(form.isDirty() && !save.isSuccess)

  async function askToTurnOff() {
    const message =
      'Estas configurações serão apagadas. As mensagens continuam chegando à caixa de entrada, e quem esquecer a senha dependerá de um administrador.'
    if (
      await confirm({
        title: 'Desativar o envio de e-mails?',
        message,
        confirmLabel: 'Desativar',
        danger: true,
      })
    )
      turnOff.mutate(undefined)
  }

  return (
    <form noValidate onSubmit={form.onSubmit((values) => save.mutate(values))}>
      <Stack gap="sm">
        <SimpleGrid cols={{ base: 1, md: 3 }} spacing="sm">
          <TextInput
            label="Servidor SMTP"
            placeholder="smtp.exemplo.org"
            required
            {...form.getInputProps('host')}
          />
          <NumberInput
            label="Porta"
            required
            hideControls
            allowDecimal={false}
            allowNegative={false}
            {...form.getInputProps('port')}
          />
          <NativeSelect label="Segurança" data={SECURITY} {...form.getInputProps('security')} />
          <TextInput label="E-mail do remetente" type="email" required {...form.getInputProps('from')} />
          <TextInput
            label="Usuário"
            placeholder="Em branco se não for exigido"
            {...form.getInputProps('username')}
          />
          <PasswordInput
            label="Senha"
            placeholder={smtp?.has_password ? 'Em branco mantém a senha salva' : undefined}
            {...form.getInputProps('password')}
          />
        </SimpleGrid>
        {form.values.security === 'none' && (
          <Alert color="yellow" p="sm" role="note">
            Sem segurança, senhas e códigos atravessam a rede sem criptografia. Use só com um servidor de
            e-mail da rede interna.
          </Alert>
        )}
        <ErrorAlert error={error?.fields ? null : error} />
        {test.data && (
          <Alert color="forest" p="sm" role="status">
            Mensagem de teste enviada para {test.data.sent_to}. Se ela chegou, salve as configurações.
          </Alert>
        )}
        <Group gap="xs">
          <Button type="submit" loading={save.isPending}>
            Salvar
          </Button>
          <Button
            variant="default"
            loading={test.isPending}
            onClick={() => form.validate().hasErrors || test.mutate(form.values)}
          >
            Enviar mensagem de teste
          </Button>
          {smtp && (
            <Button variant="subtle" color="red" ml="auto" onClick={() => void askToTurnOff()}>
              Desativar o envio
            </Button>
          )}
        </Group>
      </Stack>
    </form>
  )
}

function StateBadge({ smtp }: SmtpView) {
  if (!smtp) return <Badge color="gray">Desativado</Badge>
  return smtp.username && !smtp.has_password ? (
    <Badge color="yellow">Falta a senha</Badge>
  ) : (
    <Badge>Ativado</Badge>
  )
}

export default function SmtpSection() {
  const settings = useCall('smtp.get', undefined)
  return (
    <Panel
      title="Envio de e-mails"
      description="Opcional. Com um servidor SMTP, o BIONABIO envia senhas temporárias, códigos de redefinição e uma cópia de cada mensagem da caixa de entrada."
      actions={settings.data && <StateBadge smtp={settings.data.smtp} />}
    >
      <Loaded query={settings}>{({ smtp }) => <SmtpForm key={JSON.stringify(smtp)} smtp={smtp} />}</Loaded>
    </Panel>
  )
}
