import { Anchor, Button, Group, Stack, Text, TextInput } from '@mantine/core'
import { schemaResolver, useForm } from '@mantine/form'
import { useState } from 'react'
import { Link } from 'react-router-dom'
import { RESET_CODE_MINUTES, resetRequestSchema } from '../../../electron/domain/accounts/schemas.ts'
import { useAppState, useCapability } from '../../ui/app-state.ts'
import { CardPage } from '../../ui/page.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'
import { ResetCodeForm } from './reset-code-form.tsx'

/** No text here may tell whether the address has an account, or claim an e-mail that the server cannot send. */
const OUTCOMES = {
  mail: {
    title: 'E-mail enviado!',
    text: (email: string) =>
      `Se houver uma conta para ${email}, ela receberá um código que vale por ${RESET_CODE_MINUTES} minutos. Se ele não chegar, procure a administração.`,
  },
  'has-code': {
    title: 'Redefinir senha',
    text: (email: string) => `Digite o código enviado para ${email} e escolha a nova senha.`,
  },
  administrator: {
    title: 'Pedido registrado',
    text: (email: string) =>
      `Este servidor não envia e-mails. Se houver uma conta para ${email}, a administração foi avisada: procure-a para receber uma senha temporária.`,
  },
  'base-server': {
    title: 'Procure a administração',
    text: (email: string) =>
      `Este servidor não redefine senhas pelo aplicativo, e nenhum e-mail foi enviado. Peça à administração uma nova senha para ${email}.`,
  },
}

type Outcome = keyof typeof OUTCOMES

function BackToLogin() {
  return (
    <Anchor component={Link} to="/login" size="sm">
      Voltar ao login
    </Anchor>
  )
}

/** A sole administrator has no administration to ask. */
function RecoveryCodeLink() {
  return (
    useAppState().connection.mode !== 'remote' && (
      <Text size="sm">
        É administrador?{' '}
        <Anchor component={Link} to="/codigo-de-recuperacao" inherit>
          Use seu código de recuperação
        </Anchor>
      </Text>
    )
  )
}

export default function ForgottenPasswordPage() {
  const offered = useCapability('password-reset')
  const { mail } = useAppState().connection
  const [outcome, setOutcome] = useState<Outcome | null>(null)
  const ask = useAction('password.forgot', { onSuccess: ({ delivery }) => setOutcome(delivery) })
  const form = useForm({
    initialValues: { email: '' },
    validate: schemaResolver(resetRequestSchema, { sync: true }),
    onValuesChange: () => ask.isError && ask.reset(),
  })
  const email = form.values.email.trim()

  if (outcome) {
    const { title, text } = OUTCOMES[outcome]
    return (
      <CardPage title={title} description={<span role="status">{text(email)}</span>} width={460}>
        {(outcome === 'mail' || outcome === 'has-code') && <ResetCodeForm email={email} />}
        <RecoveryCodeLink />
        <Group justify="space-between">
          <BackToLogin />
          <Anchor component="button" size="sm" onClick={() => setOutcome(null)}>
            Tentar outro e-mail
          </Anchor>
        </Group>
      </CardPage>
    )
  }
  return (
    <CardPage
      title="Esqueceu sua senha?"
      description="Digite o e-mail da sua conta para recuperar o acesso."
      width={460}
    >
      <form
        noValidate
        onSubmit={form.onSubmit(() => (offered ? ask.mutate({ email }) : setOutcome('base-server')))}
      >
        <Stack gap="sm">
          <TextInput
            label="E-mail"
            type="email"
            autoFocus
            readOnly={ask.isPending}
            {...form.getInputProps('email')}
          />
          <ErrorAlert error={ask.error} />
          <Button type="submit" mt={4} loading={ask.isPending}>
            Recuperar acesso
          </Button>
        </Stack>
      </form>
      <RecoveryCodeLink />
      <Group justify="space-between">
        <BackToLogin />
        {offered && mail && (
          <Anchor
            component="button"
            size="sm"
            onClick={() => form.validate().hasErrors || setOutcome('has-code')}
          >
            Já tenho um código
          </Anchor>
        )}
      </Group>
    </CardPage>
  )
}
