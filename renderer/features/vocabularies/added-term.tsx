import { Button, Group, NativeSelect, Table, TextInput } from '@mantine/core'
import { schemaResolver, useForm } from '@mantine/form'
import { useState } from 'react'
import { DETECTIONS, detectionOf } from '../../../electron/domain/diagnoses/detection.ts'
import { type StoredTerm, termLabelSchema } from '../../../electron/domain/vocabularies/schemas.ts'
import { confirm } from '../../ui/confirm.tsx'
import { fieldErrors } from '../../ui/field-errors.ts'
import { notifyError } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'
import { FormDialog } from '../../ui/form-dialog.tsx'

export const FINDS = [
  { value: 'direct', label: 'O patógeno (detecção direta)' },
  { value: 'serology', label: 'Anticorpos (sorologia)' },
]

/** The prevalence of every record tested by this technique follows at once. */
function Finds({ term }: { term: StoredTerm }) {
  const change = useAction('vocabularies.rename', {
    invalidates: ['vocabularies.', 'records.'],
    onError: (error) => notifyError(error),
  })
  return (
    <NativeSelect
      size="xs"
      aria-label={`O que detecta: ${term.label}`}
      data={FINDS}
      value={detectionOf([term], term.code)}
      onChange={({ currentTarget }) =>
        change.mutate({
          id: term.id,
          label: term.label,
          detection: DETECTIONS.find((it) => it === currentTarget.value),
        })
      }
    />
  )
}

function RenameDialog({ term, onClose }: { term: StoredTerm; onClose: () => void }) {
  const form = useForm({
    initialValues: { label: term.label },
    validate: schemaResolver(termLabelSchema, { sync: true }),
  })
  const rename = useAction('vocabularies.rename', {
    invalidates: ['vocabularies.', 'records.'],
    onSuccess: onClose,
    onError: (error) => form.setErrors(fieldErrors(error)),
  })
  return (
    <FormDialog
      title="Renomear termo"
      submitLabel="Renomear"
      pending={rename.isPending}
      error={rename.error?.fields ? null : rename.error}
      onSubmit={form.onSubmit(({ label }) => rename.mutate({ id: term.id, label }))}
      onClose={onClose}
    >
      <TextInput
        label="Termo"
        description="Os registros que já usam o termo passam a mostrar o novo nome."
        data-autofocus
        {...form.getInputProps('label')}
      />
    </FormDialog>
  )
}

export function AddedTerm({ term }: { term: StoredTerm }) {
  const [renaming, setRenaming] = useState(false)
  const remove = useAction('vocabularies.remove', {
    invalidates: ['vocabularies.'],
    onError: (error) => notifyError(error),
  })
  async function askToRemove() {
    const message = `"${term.label}" deixará de ser oferecido nos formulários e aceito nas planilhas.`
    if (await confirm({ title: 'Excluir termo?', message, confirmLabel: 'Excluir', danger: true }))
      remove.mutate({ id: term.id })
  }
  return (
    <Table.Tr>
      <Table.Td>{term.label}</Table.Td>
      <Table.Td>
        <Group gap="xs" justify="flex-end">
          {term.vocabulary === 'technique' && <Finds term={term} />}
          <Button size="xs" variant="default" onClick={() => setRenaming(true)}>
            Renomear
          </Button>
          <Button size="xs" variant="subtle" color="red" onClick={() => void askToRemove()}>
            Excluir
          </Button>
        </Group>
        {renaming && <RenameDialog term={term} onClose={() => setRenaming(false)} />}
      </Table.Td>
    </Table.Tr>
  )
}
