import { Alert, Badge, Group, List, Table } from '@mantine/core'
import type { ChecklistPreview } from '../../../electron/domain/checklists/schemas.ts'
import { counted } from '../../../electron/domain/counts.ts'
import { DataTable } from '../../ui/data-table.tsx'

export function ChecklistFindings({
  preview: { counts, sample, problems, choice },
}: {
  preview: ChecklistPreview
}) {
  const totals = [
    { count: counts.names, color: 'forest', one: 'nome válido', many: 'nomes válidos' },
    { count: counts.synonyms, color: 'forest', one: 'sinônimo', many: 'sinônimos' },
    {
      count: counts.other_ranks,
      color: 'gray',
      one: 'linha de outro nível, ignorada',
      many: 'linhas de outros níveis, ignoradas',
    },
    { count: counts.repeated, color: 'gray', one: 'linha repetida', many: 'linhas repetidas' },
  ].filter(({ count }) => count > 0)

  return (
    <>
      <Group role="status" gap={6}>
        {totals.map(({ count, color, one, many }) => (
          <Badge key={one} color={color} size="lg">
            {counted(count, one, many)}
          </Badge>
        ))}
      </Group>
      {sample.length > 0 && (
        <DataTable
          aria-label="Primeiros nomes da lista"
          verticalSpacing={4}
          head={[
            'Nome científico',
            'Nomes comuns',
            choice.kind === 'taxa' ? 'Classificação' : 'Categoria',
            'Sinônimos',
          ]}
        >
          {sample.map(({ name, common, group, former }) => (
            <Table.Tr key={name}>
              <Table.Td fs="italic">{name}</Table.Td>
              <Table.Td maw={320}>{common}</Table.Td>
              <Table.Td>{group}</Table.Td>
              <Table.Td fs="italic">{former}</Table.Td>
            </Table.Tr>
          ))}
        </DataTable>
      )}
      {problems.length > 0 && (
        <Alert
          color="yellow"
          p="sm"
          title={counted(counts.problems, 'linha não será carregada', 'linhas não serão carregadas')}
        >
          <List size="sm">
            {problems.map((problem) => (
              <List.Item key={problem}>{problem}</List.Item>
            ))}
          </List>
          {counts.problems > problems.length &&
            `... e mais ${counted(counts.problems - problems.length, 'linha', 'linhas')}`}
        </Alert>
      )}
    </>
  )
}
