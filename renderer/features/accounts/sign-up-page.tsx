import { Anchor, Button, Group, SimpleGrid, Stack, Text, TextInput } from '@mantine/core'
import { schemaResolver, useForm } from '@mantine/form'
import { useState } from 'react'
import { Link } from 'react-router-dom'
import { SIGNED_KINDS, type SignedKind } from '../../../electron/domain/accounts/documents.ts'
import { personSchema, SIGN_UP_INCOMPLETE } from '../../../electron/domain/accounts/schemas.ts'
import type { FileHandle } from '../../../preload/channel.ts'
import { useCapability } from '../../ui/app-state.ts'
import { CardPage } from '../../ui/page.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'
import { useUnsaved } from '../../ui/use-unsaved.ts'
import { DocumentField } from './document-field.tsx'
import { useTemplate } from './use-template.ts'

function Sent({ email, mail }: { email: string; mail: boolean }) {
  return (
    <CardPage title="Solicitação enviada!" width={480}>
      <Text role="status" size="sm">
        {mail
          ? `A equipe vai analisar a sua solicitação e, após a aprovação, enviar as credenciais de acesso por e-mail para ${email}.`
          : 'A equipe vai analisar a sua solicitação. Este servidor não envia e-mails: após a aprovação, peça a sua senha temporária à administração.'}
      </Text>
      <Button component={Link} to="/login" autoFocus>
        Ir para o login
      </Button>
    </CardPage>
  )
}

function Regulations() {
  const template = useTemplate()
  return (
    <Text size="sm">
      Antes de assinar,{' '}
      <Anchor component="button" type="button" inherit onClick={() => template.open({ kind: 'regulamento' })}>
        abra o Regulamento Geral
      </Anchor>{' '}
      ou{' '}
      <Anchor component="button" type="button" inherit onClick={() => template.save({ kind: 'regulamento' })}>
        salve uma cópia dele
      </Anchor>
      .
    </Text>
  )
}

export default function SignUpPage() {
  const takesInstitution = useCapability('admin')
  const [files, setFiles] = useState<Partial<Record<SignedKind, FileHandle>>>({})
  const [incomplete, setIncomplete] = useState(false)
  const send = useAction('signUp.send')
  function clearError() {
    setIncomplete(false)
    if (send.isError) send.reset()
  }
  const form = useForm({
    initialValues: { name: '', email: '', institution: '' },
    validate: schemaResolver(personSchema, { sync: true }),
    onValuesChange: clearError,
  })
  useUnsaved(form.isDirty() && !send.isSuccess)

  function submit() {
    const { termoAdesao, termoCessao } = files
    const person = form.getValues()
    if (!termoAdesao || !termoCessao || !person.name.trim() || !person.email.trim()) setIncomplete(true)
    else if (!form.validate().hasErrors)
      send.mutate({ ...person, termoAdesao: termoAdesao.id, termoCessao: termoCessao.id })
  }

  if (send.data) return <Sent email={form.values.email.trim()} mail={send.data.mail} />
  return (
    <CardPage
      title="Solicitar cadastro"
      description="Baixe, assine e anexe os dois termos. A equipe analisa a solicitação antes de criar a conta."
      width={720}
    >
      <form
        noValidate
        onSubmit={(event) => {
          event.preventDefault()
          submit()
        }}
      >
        <Stack gap="sm">
          <SimpleGrid cols={{ base: 1, xs: takesInstitution ? 3 : 2 }} spacing="sm">
            <TextInput
              label="Nome completo"
              required
              autoFocus
              readOnly={send.isPending}
              {...form.getInputProps('name')}
            />
            <TextInput
              label="E-mail"
              type="email"
              required
              readOnly={send.isPending}
              {...form.getInputProps('email')}
            />
            {takesInstitution && (
              <TextInput
                label="Instituição"
                readOnly={send.isPending}
                {...form.getInputProps('institution')}
              />
            )}
          </SimpleGrid>
          <Regulations />
          <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
            {SIGNED_KINDS.map((kind) => (
              <DocumentField
                key={kind}
                kind={kind}
                file={files[kind] ?? null}
                disabled={send.isPending}
                onChange={(file) => {
                  setFiles((picked) => ({ ...picked, [kind]: file }))
                  clearError()
                }}
              />
            ))}
          </SimpleGrid>
          <ErrorAlert error={incomplete ? SIGN_UP_INCOMPLETE : send.error} />
          <Group justify="space-between" mt={4}>
            <Text size="sm">
              Já tem conta?{' '}
              <Anchor component={Link} to="/login" inherit>
                Faça login
              </Anchor>
            </Text>
            <Button type="submit" disabled={send.isPending}>
              {send.isPending ? 'Enviando...' : 'Enviar solicitação'}
            </Button>
          </Group>
        </Stack>
      </form>
    </CardPage>
  )
}
