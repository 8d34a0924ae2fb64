import { Button, Group, List, Stack, Table, Text, Title } from '@mantine/core'
import type { ReactNode } from 'react'
import { ENTITIES, ENTITY_NAMES } from '../../../../electron/domain/catalogue/entities.ts'
import { columnLetter } from '../../../../electron/domain/imports/cell-place.ts'
import { OUTCOMES } from '../../../../electron/domain/imports/outcomes.ts'
import type { CheckReport, ProblemGroup } from '../../../../electron/domain/imports/review.ts'
import { counted, formatCount } from '../../../../electron/domain/counts.ts'
import { OUTCOME_LABELS } from '../../../../electron/domain/imports/wording.ts'
import type { StepProps } from '../import-flow.ts'
import classes from '../imports.module.css'
import { ValidationVerdict } from '../validation-verdict.tsx'

function Remarks({ title, lines, children }: { title: string; lines: string[]; children?: ReactNode }) {
  if (lines.length === 0) return null
  return (
    <section aria-label={title}>
      <Group gap="sm" mb={4}>
        <Title order={3}>{title}</Title>
        {children}
      </Group>
      <List size="sm">
        {lines.map((line, index) => (
          <List.Item key={index}>{line}</List.Item>
        ))}
      </List>
    </section>
  )
}

function unmappedLines({ unmapped }: CheckReport): string[] {
  return Array.from(
    Map.groupBy(unmapped, ({ sheet }) => sheet),
    ([sheet, entries]) => {
      const columns = entries.flatMap(({ column, header }) =>
        column === null ? [] : [header || `coluna ${columnLetter(column)}`],
      )
      return columns.length === 0 ? `A aba "${sheet}" inteira` : `Da aba "${sheet}": ${columns.join(', ')}`
    },
  )
}

interface SummaryProps extends StepProps {
  report: CheckReport
  groups: ProblemGroup[]
  onShowProblems: () => void
}

export function SummaryPanel({ flow, state: { comparison }, report, groups, onShowProblems }: SummaryProps) {
  const tally = comparison?.kind === 'preview' ? comparison.tally : null
  const headers = tally ? OUTCOMES.map((outcome) => OUTCOME_LABELS[outcome]) : ['No arquivo']
  const rows = ENTITY_NAMES.map((entity) => ({
    title: ENTITIES[entity].sheet,
    counts: tally ? OUTCOMES.map((outcome) => tally.entities[entity][outcome]) : [report.records[entity]],
  })).filter(({ counts }) => counts.some(Boolean))
  const warnings = groups.filter(({ severity }) => severity === 'warning')

  return (
    <Stack
      role="region"
      aria-label="Resumo da importação"
      tabIndex={0}
      className={classes.pane}
      h="100%"
      p="sm"
    >
      {comparison?.kind === 'validation' && <ValidationVerdict {...comparison} />}
      {rows.length > 0 && (
        <Table maw={tally ? 900 : 340}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Registros</Table.Th>
              {headers.map((header) => (
                <Table.Th key={header} ta="right">
                  {header}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.map(({ title, counts }) => (
              <Table.Tr key={title}>
                <Table.Th scope="row" fw={500}>
                  {title}
                </Table.Th>
                {counts.map((count, index) => (
                  <Table.Td key={index} ta="right" c={count === 0 ? 'dimmed' : undefined}>
                    {formatCount(count)}
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
      <Remarks title="Não será importado" lines={unmappedLines(report)}>
        <Button size="compact-xs" variant="default" onClick={() => flow.editMapping()}>
          Mapear ou guardar
        </Button>
      </Remarks>
      <Remarks
        title="Avisos, que não impedem a importação"
        lines={warnings.map(({ sheet, title, count }) => `${sheet}, ${counted(count, 'linha')}. ${title}`)}
      >
        <Button size="compact-xs" variant="default" onClick={onShowProblems}>
          Ver as linhas
        </Button>
      </Remarks>
      <Remarks
        title="Como o arquivo foi lido"
        lines={report.notes.map(({ sheet, message }) =>
          report.sheets.length > 1 ? `Aba "${sheet}". ${message}` : message,
        )}
      />
      {report.rows.total === 0 && (
        <Text size="sm">
          Preencha a planilha e escolha-a de novo, ou indique a linha do cabeçalho em "Ajustar colunas".
        </Text>
      )}
    </Stack>
  )
}
