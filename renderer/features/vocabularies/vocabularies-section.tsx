import { Badge, Button, Group, NativeSelect, Table, Text, TextInput, Title } from '@mantine/core'
import { schemaResolver, useForm } from '@mantine/form'
import { VOCABULARIES, type VocabularyName } from '../../../electron/domain/catalogue/vocabularies.ts'
import { type Detection, detectionByName } from '../../../electron/domain/diagnoses/detection.ts'
import {
  EXTENSIBLE_VOCABULARIES,
  newTermSchema,
  type StoredTerm,
} from '../../../electron/domain/vocabularies/schemas.ts'
import { fieldErrors } from '../../ui/field-errors.ts'
import { Panel } from '../../ui/page.tsx'
import { Loaded } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { AddedTerm, FINDS } from './added-term.tsx'

const LISTS = EXTENSIBLE_VOCABULARIES.map((name) => ({ value: name, label: VOCABULARIES[name].label }))

function AddedTerms({ terms }: { terms: StoredTerm[] }) {
  if (terms.length === 0) {
    return (
      <Text size="sm" c="dimmed">
        Nenhum termo foi adicionado a esta lista.
      </Text>
    )
  }
  return (
    <Table verticalSpacing={6}>
      <Table.Tbody>
        {terms.map((term) => (
          <AddedTerm key={term.id} term={term} />
        ))}
      </Table.Tbody>
    </Table>
  )
}

export default function VocabulariesSection() {
  const added = useCall('vocabularies.added', undefined)
  const form = useForm<{ vocabulary: VocabularyName; label: string; detection?: Detection }>({
    initialValues: { vocabulary: 'sample_type', label: '' },
    validate: schemaResolver(newTermSchema, { sync: true }),
  })
  const add = useAction('vocabularies.add', {
    invalidates: ['vocabularies.'],
    onSuccess: () => form.setValues({ label: '', detection: undefined }),
    onError: (error) => form.setFieldError('label', fieldErrors(error).label ?? error.message),
  })
  const { vocabulary, label } = form.values
  const detection = vocabulary === 'technique' ? (form.values.detection ?? detectionByName(label)) : undefined

  return (
    <Panel
      title="Vocabulários"
      description="As opções dos formulários e das planilhas. As listas das quais dependem regras, como sexo e resultado, são fixas."
    >
      <form onSubmit={form.onSubmit((term) => add.mutate({ ...term, detection }))}>
        <Group align="flex-start" gap="sm">
          <NativeSelect label="Lista" w={260} data={LISTS} {...form.getInputProps('vocabulary')} />
          <TextInput label="Novo termo" flex="1 1 200px" {...form.getInputProps('label')} />
          {detection && (
            <NativeSelect
              label="O que detecta"
              data={FINDS}
              {...form.getInputProps('detection')}
              value={detection}
            />
          )}
          <Button type="submit" mt={22} loading={add.isPending}>
            Adicionar
          </Button>
        </Group>
      </form>
      <Title order={3} mt="xs">
        Termos do aplicativo
      </Title>
      <Group gap={6}>
        {VOCABULARIES[vocabulary].terms.map(({ code, label }) => (
          <Badge key={code} color="gray" size="lg" fw={500}>
            {label}
          </Badge>
        ))}
      </Group>
      <Title order={3} mt="xs">
        Termos adicionados
      </Title>
      <Loaded query={added} height={60}>
        {(terms) => <AddedTerms terms={terms.filter((term) => term.vocabulary === vocabulary)} />}
      </Loaded>
    </Panel>
  )
}
