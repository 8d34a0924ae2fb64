import { Table } from '@mantine/core'
import { ENTITIES, fieldEntries } from '../../../electron/domain/catalogue/entities.ts'
import { formatField, labelWithUnit } from '../../../electron/domain/catalogue/format-field.ts'
import type { Vocabularies } from '../../../electron/domain/catalogue/vocabularies.ts'
import type { RowChange } from '../../../electron/domain/changes/schemas.ts'
import { useVocabularies } from '../use-vocabularies.ts'

function linesOf({ entity, label, before, after, note }: RowChange, vocabularies: Vocabularies): string[][] {
  const name = `${ENTITIES[entity].label} ${label}`
  if (!before || !after) return [[name, after ? 'Cadastro' : 'Remoção', '', '']]
  const lines = fieldEntries(entity)
    .filter(([key]) => key in after)
    .map(([key, field]) => [
      labelWithUnit(field),
      ...[before, after].map((values) => formatField(field, values[key], vocabularies) || '—'),
    ])
  if (note || lines.length === 0) lines.unshift([note ?? '', '', ''])
  return lines.map((line, index) => [index === 0 ? name : '', ...line])
}

/** A line for each changed field, with its value before and after. */
export function ChangesTable({ rows }: { rows: readonly RowChange[] }) {
  const vocabularies = useVocabularies()
  const body = rows.flatMap((row) => linesOf(row, vocabularies))
  return (
    <Table
      aria-label="Alterações"
      fz="xs"
      verticalSpacing={4}
      stickyHeader
      style={{ overflowWrap: 'break-word' }}
      data={{ head: ['Registro', 'Campo', 'Antes', 'Depois'], body }}
    />
  )
}
