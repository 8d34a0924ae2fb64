import { ActionIcon, Badge, Button, Group, Table, Text, Tooltip } from '@mantine/core'
import { IconChevronDown, IconChevronUp, IconTrash } from '@tabler/icons-react'
import { memo, useMemo, useState } from 'react'
import { formWarnings } from '../../../electron/domain/deposit/check-form.ts'
import type { Editing } from '../../ui/form/editing.ts'
import { Field, FieldGrid, Fields, type FieldSet } from '../../ui/form/field.tsx'
import { Remarks } from '../../ui/form/form-frame.tsx'
import { useExtras } from '../../ui/form/use-extras.ts'
import { PositionField } from './position-field.tsx'
import { keyOf, stateOf } from './rows.ts'
import type { AliquotRows } from './use-aliquot-rows.ts'

export const COLUMNS = [
  { label: 'Nº', width: 44 },
  { label: 'Volume', width: 136 },
  { label: 'Peso', width: 136 },
  { label: 'Preparação *', width: 172 },
  { label: 'Armazenamento *' },
  { label: 'Destino *', width: 156 },
  { label: 'Instituição de destino', width: 146 },
  { label: 'Data', width: 104 },
  { label: 'Arctos', width: 76 },
  { label: 'Situação', width: 160 },
]

const DETAILS = [
  'other_material_entity',
  'freezer',
  'rack',
  'box',
  'box_position',
  'tube_status',
  'sent_to',
  'sent_date',
  'sent_amount',
  'return_due_date',
  'returned_date',
]

const BADGES = {
  new: { label: 'Nova', color: 'blue' },
  changed: { label: 'Modificada', color: 'orange' },
  saved: { label: 'Salva', color: 'gray' },
}

function Amount({ of }: { of: 'volume' | 'weight' }) {
  return (
    <div style={{ display: 'grid', gridTemplateColumns: '1fr 66px', gap: 2 }}>
      <Field name={`sample_size_value_${of}`} bare />
      <Field name={`sample_size_unit_${of}`} bare />
    </div>
  )
}

type AliquotRowProps = AliquotRows['rowActions'] &
  Pick<AliquotRows, 'vocabularies' | 'errors'> & {
    row: Editing
    /** "#2". */
    number: string
    /** Offered when the row's own number turns out to be taken. */
    freeNumber?: number
    sampleDate?: string | null
  }

export const AliquotRow = memo(function AliquotRow({
  row,
  number,
  vocabularies,
  freeNumber,
  sampleDate,
  ...table
}: AliquotRowProps) {
  const extras = useExtras()
  const [opened, setOpened] = useState(false)
  const path = keyOf(row)
  const label = `alíquota ${number}`
  const errors = Object.fromEntries(
    Object.entries(table.errors).flatMap(([key, error]) =>
      key.startsWith(`${path}.`) ? [[key.slice(path.length + 1), error]] : [],
    ),
  )
  const warnings = useMemo(
    () => formWarnings('aliquot', row.form, vocabularies, sampleDate, row.base?.form),
    [row.form, row.base, vocabularies, sampleDate],
  )
  const fields: FieldSet = {
    entity: 'aliquot',
    vocabularies,
    values: row.form,
    errors,
    warnings,
    row: { path, label },
    set: (changes) => table.set(row, changes),
    setError: (name, message) => table.setError(`${path}.${name}`, message),
  }
  if (!opened && [...DETAILS, 'notes', 'extras'].some((name) => errors[name])) setOpened(true)
  const badge = BADGES[stateOf(row)]
  const problem = errors.row ?? errors.material_entity

  return (
    <Fields value={fields}>
      <Table.Tr style={{ verticalAlign: 'top', borderBottom: opened || problem ? 0 : undefined }}>
        <Table.Th scope="row" pt={9}>
          {number}
        </Table.Th>
        <Table.Td>
          <Amount of="volume" />
        </Table.Td>
        <Table.Td>
          <Amount of="weight" />
        </Table.Td>
        {['preparations', 'storage_location', 'pathway', 'locality', 'event_date', 'arctos'].map((name) => (
          <Table.Td key={name}>
            <Field
              name={name}
              bare
              yesNo={name === 'arctos'}
              disabled={name === 'locality' && row.form.pathway !== 'outra_instituicao'}
            />
          </Table.Td>
        ))}
        <Table.Td>
          <Group gap={2} wrap="nowrap">
            <Badge color={badge.color} mr="auto">
              {badge.label}
            </Badge>
            {extras && (
              <Tooltip label="Código, posição e observações">
                <ActionIcon
                  variant="subtle"
                  color="gray"
                  aria-label={`Mais dados da ${label}`}
                  aria-expanded={opened}
                  onClick={() => setOpened(!opened)}
                >
                  {opened ? <IconChevronUp size={16} /> : <IconChevronDown size={16} />}
                </ActionIcon>
              </Tooltip>
            )}
            <ActionIcon
              variant="subtle"
              color="red"
              aria-label={`Deletar a ${label}`}
              onClick={() => void table.remove(row)}
            >
              <IconTrash size={16} />
            </ActionIcon>
          </Group>
        </Table.Td>
      </Table.Tr>
      {(opened || problem) && (
        <Table.Tr>
          <Table.Td />
          <Table.Td colSpan={COLUMNS.length - 1} pb="sm">
            {problem && (
              <Group gap="xs">
                <Text size="xs" c="var(--mantine-color-error)">
                  {problem}
                </Text>
                {errors.material_entity && (
                  <Button
                    size="compact-xs"
                    variant="default"
                    onClick={() => fields.set({ material_entity: String(freeNumber) })}
                  >
                    Usar o número {freeNumber}
                  </Button>
                )}
              </Group>
            )}
            {opened && (
              <FieldGrid>
                {['material_entity', ...DETAILS].map((name) =>
                  name === 'box_position' ? (
                    <PositionField key={name} fields={fields} />
                  ) : (
                    <Field key={name} name={name} />
                  ),
                )}
                <Remarks />
              </FieldGrid>
            )}
          </Table.Td>
        </Table.Tr>
      )}
    </Fields>
  )
})
