import { Badge, Button, Group, Radio, Stack, Table, Text } from '@mantine/core'
import { modals } from '@mantine/modals'
import { useState } from 'react'
import { fieldsOf } from '../../../electron/domain/catalogue/entities.ts'
import type { Field } from '../../../electron/domain/catalogue/field.ts'
import { formatField, labelWithUnit } from '../../../electron/domain/catalogue/format-field.ts'
import type { Vocabularies } from '../../../electron/domain/catalogue/vocabularies.ts'
import type { TypedForm, TypedValue } from '../../../electron/domain/deposit/drafts.ts'
import { differences, merge } from '../../../electron/domain/deposit/merge.ts'
import type { DepositEntity } from '../../../electron/domain/deposit/row.ts'
import { DataTable } from '../data-table.tsx'

interface Conflict {
  entity: DepositEntity
  vocabularies: Vocabularies
  original: TypedForm
  mine: TypedForm
  theirs: TypedForm
}

function show(field: Field, value: TypedValue | undefined, vocabularies: Vocabularies): string {
  const text = Array.isArray(value)
    ? value.map((item) => (typeof item === 'string' ? item : `${item.name}: ${item.value}`)).join('; ')
    : formatField(field.type === 'date' ? { ...field, type: 'text' } : field, value, vocabularies)
  return text || '(em branco)'
}

function VersionChoice({
  conflict,
  onAnswer,
}: {
  conflict: Conflict
  onAnswer(form: TypedForm | null): void
}) {
  const { entity, vocabularies, original, mine, theirs } = conflict
  const found = differences(original, mine, theirs)
  const [kept, setKept] = useState(found.filter(({ by }) => by !== 'theirs').map(({ name }) => name))
  return (
    <Stack gap="sm">
      <Text size="sm">
        Este registro foi alterado depois que você o abriu. Nada seu foi salvo ainda: escolha o valor que fica
        em cada campo.
      </Text>
      <DataTable layout="fixed" head={['Campo', 'Sua versão', 'Versão salva']}>
        {found.map(({ name, by }) => {
          const field = fieldsOf(entity)[name]
          if (!field) return null
          const others = kept.filter((other) => other !== name)
          return (
            <Table.Tr key={name}>
              <Table.Th scope="row" fw={500}>
                {labelWithUnit(field)} {by === 'both' && <Badge color="orange">Alterado nas duas</Badge>}
              </Table.Th>
              {[mine, theirs].map((form, side) => (
                <Table.Td key={side} style={{ overflowWrap: 'anywhere' }}>
                  <Radio
                    name={name}
                    label={show(field, form[name], vocabularies)}
                    checked={kept.includes(name) === (form === mine)}
                    onChange={() => setKept(form === mine ? [...others, name] : others)}
                  />
                </Table.Td>
              ))}
            </Table.Tr>
          )
        })}
      </DataTable>
      <Group justify="flex-end" gap="xs">
        <Button variant="default" data-autofocus onClick={() => onAnswer(null)}>
          Voltar sem salvar
        </Button>
        <Button onClick={() => onAnswer(merge(mine, theirs, kept))}>Salvar com estas escolhas</Button>
      </Group>
    </Stack>
  )
}

/** Shows both versions side by side. Resolves to the form that the person chose, or to null if they went back. */
export function askWhichVersion(conflict: Conflict): Promise<TypedForm | null> {
  if (differences(conflict.original, conflict.mine, conflict.theirs).length === 0)
    return Promise.resolve(conflict.theirs)
  return new Promise((resolve) => {
    const answer = (form: TypedForm | null) => {
      resolve(form)
      modals.close(id)
    }
    const id = modals.open({
      title: 'Há duas versões deste registro',
      size: 820,
      zIndex: 400,
      onClose: () => resolve(null),
      children: <VersionChoice conflict={conflict} onAnswer={answer} />,
    })
  })
}
