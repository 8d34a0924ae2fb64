import { Button, Group, Stack, Tabs, Text, Title } from '@mantine/core'
import { useForm } from '@mantine/form'

import { useState } from 'react'
import type { Standard } from '../../../electron/domain/exports/formats.ts'
import {
  missingFor,
  type Publication,
  publicationSchema,
} from '../../../electron/domain/exports/publication.ts'
import { ErrorAlert, LoadingState } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'
import { type Draft, useDraft } from '../../ui/use-draft.ts'
import { MetadataFields, RoundingFields } from './publication-fields.tsx'
import { WordFields } from './word-fields.tsx'

interface Props {
  standard: Standard
  stored: Publication
  onClose: () => void
}

/** A draft may hold half an address. */
const draftSchema = publicationSchema.extend({ contactEmail: publicationSchema.shape.title })

function problemsOf(standard: Standard, values: Publication): Record<string, string> {
  const { data = values, error } = publicationSchema.safeParse(values)
  return Object.fromEntries([
    ...missingFor(standard, data).map((name) => [name, 'Este campo é obrigatório.'] as const),
    ...(error?.issues ?? []).map(({ path, message }) => [String(path[0]), message] as const),
  ])
}

function Form({ standard, stored, onClose, draft }: Props & { draft: Draft<Publication> }) {
  const [tab, setTab] = useState<string | null>('metadata')

  const form = useForm<Publication>({
    initialValues: draft.initial ?? stored,
    validate: (values) => problemsOf(standard, values),
    onValuesChange: (values) => draft.save(values),
  })
  function close(): void {
    draft.discard()
    onClose()
  }
  const save = useAction('exports.savePublication', {
    invalidates: ['exports.publication'],
    onSuccess: close,
  })
  const showProblems = (errors: object) => setTab('roundedTaxa' in errors ? 'rounding' : 'metadata')

  return (
    <form noValidate onSubmit={form.onSubmit((values) => save.mutate(values), showProblems)}>
      <Stack gap="sm">
        <div>
          <Title order={3}>Dados da publicação</Title>
          <Text size="sm" c="dimmed">
            Ficam guardados na sua conta para as próximas exportações.
          </Text>
        </div>
        <Tabs value={tab} onChange={setTab}>
          <Tabs.List mb="sm">
            <Tabs.Tab value="metadata">Identificação</Tabs.Tab>
            <Tabs.Tab value="rounding">Coordenadas</Tabs.Tab>
            <Tabs.Tab value="words">Vocabulário</Tabs.Tab>
          </Tabs.List>
          <Tabs.Panel value="metadata">
            <MetadataFields form={form} standard={standard} />
          </Tabs.Panel>
          <Tabs.Panel value="rounding">
            <RoundingFields form={form} />
          </Tabs.Panel>
          <Tabs.Panel value="words">
            <WordFields form={form} standard={standard} />
          </Tabs.Panel>
        </Tabs>
        <ErrorAlert error={save.error} />
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={close}>
            Cancelar
          </Button>
          <Button type="submit" loading={save.isPending}>
            Salvar dados da publicação
          </Button>
        </Group>
      </Stack>
    </form>
  )
}

/** What was typed outlives a dialog closed by accident, until it is saved or cancelled. */
export function PublicationForm(props: Props) {
  const draft = useDraft('exports.publication', draftSchema)
  return draft.ready ? <Form {...props} draft={draft} /> : <LoadingState height={320} />
}
