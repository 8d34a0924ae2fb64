import { Button, Group, Image, Input, Textarea, TextInput } from '@mantine/core'
import { schemaResolver, useForm } from '@mantine/form'
import { type Letterhead, letterheadSchema } from '../../../electron/domain/result-reports/schemas.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { Panel } from '../../ui/page.tsx'
import { ErrorAlert, Loaded } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { useUnsaved } from '../../ui/use-unsaved.ts'

function LetterheadForm({ letterhead }: { letterhead: Letterhead }) {
  const form = useForm({
    initialValues: letterhead,
    validate: schemaResolver(letterheadSchema, { sync: true }),
  })
  const choose = useAction('documents.chooseLogo', {
    onSuccess: (logo) => logo && form.setFieldValue('logo', logo),
    onError: ({ message }) => form.setFieldError('logo', message),
  })
  const save = useAction('resultReports.saveLetterhead', {
    onSuccess() {
      form.resetDirty()
      notifySuccess('Timbre salvo.')
    },
  })
  useUnsaved(form.isDirty())
  const { logo } = form.values
  return (
    <Panel
      title="Timbre dos laudos"
      description="Vale para os próximos laudos. Os já emitidos mantêm o timbre que tinham."
    >
      <TextInput
        label="Nome do laboratório"
        description="Em branco, o laudo leva o nome da instituição de quem o emite."
        {...form.getInputProps('name')}
      />
      <Textarea label="Endereço e contato" autosize minRows={3} {...form.getInputProps('details')} />
      <Input.Wrapper
        label="Logotipo"
        labelElement="div"
        description="PNG, JPEG ou WebP, até 1 MB."
        error={form.errors.logo}
      >
        <Group gap="xs" my={4}>
          {logo && <Image src={logo} alt="Logotipo atual" h={64} w="auto" maw={200} fit="contain" />}
          <Button size="xs" variant="default" onClick={() => choose.mutate()}>
            Escolher arquivo
          </Button>
          {logo && (
            <Button size="xs" variant="subtle" color="red" onClick={() => form.setFieldValue('logo', null)}>
              Tirar
            </Button>
          )}
        </Group>
      </Input.Wrapper>
      <ErrorAlert error={save.error} />
      <Group justify="flex-end">
        <Button loading={save.isPending} onClick={() => form.onSubmit((values) => save.mutate(values))()}>
          Salvar
        </Button>
      </Group>
    </Panel>
  )
}

export default function LetterheadSection() {
  return (
    <Loaded query={useCall('resultReports.letterhead', undefined, { gcTime: 0 })}>
      {(letterhead) => <LetterheadForm letterhead={letterhead} />}
    </Loaded>
  )
}
