import { Button, Group, Textarea } from '@mantine/core'
import { schemaResolver, useForm } from '@mantine/form'
import {
  DEFAULT_TERMS,
  TERM_MARKS,
  TERM_TITLES,
  type Terms,
  termsSchema,
} from '../../../electron/domain/shipments/terms.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { Panel } from '../../ui/page.tsx'
import { ErrorAlert, Loaded } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { useUnsaved } from '../../ui/use-unsaved.ts'

function TermsForm({ terms }: { terms: Terms }) {
  const form = useForm({ initialValues: terms, validate: schemaResolver(termsSchema, { sync: true }) })
  const save = useAction('shipments.saveTerms', {
    invalidates: ['shipments.terms'],
    onSuccess() {
      form.resetDirty()
      notifySuccess('Termos salvos.')
    },
  })
  useUnsaved(form.isDirty())
  return (
    <Panel
      title="Termos de remessa"
      description={`Os textos iniciais são modelos, sem revisão jurídica. Cada linha é um parágrafo. Na impressão, são preenchidos: ${TERM_MARKS.join(', ')}.`}
    >
      {Object.entries(TERM_TITLES).map(([name, label]) => (
        <Textarea key={name} label={label} autosize minRows={3} maxRows={14} {...form.getInputProps(name)} />
      ))}
      <ErrorAlert error={save.error} />
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={() => form.setValues(DEFAULT_TERMS)}>
          Voltar aos textos iniciais
        </Button>
        <Button loading={save.isPending} onClick={() => form.onSubmit((values) => save.mutate(values))()}>
          Salvar
        </Button>
      </Group>
    </Panel>
  )
}

export default function TermsSection() {
  return (
    <Loaded query={useCall('shipments.terms', undefined, { gcTime: 0 })}>
      {(terms) => <TermsForm terms={terms} />}
    </Loaded>
  )
}
