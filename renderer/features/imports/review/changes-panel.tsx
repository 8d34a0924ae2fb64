import { Badge, Box, Button, Group, Stack, Table, Text } from '@mantine/core'
import { useState } from 'react'
import { ENTITIES } from '../../../../electron/domain/catalogue/entities.ts'
import type { Decisions } from '../../../../electron/domain/imports/jobs.ts'
import type { RowReport } from '../../../../electron/domain/imports/outcomes.ts'
import { call } from '../../../ui/call.ts'
import { Loaded } from '../../../ui/states.tsx'
import type { StepProps } from '../import-flow.ts'
import classes from '../imports.module.css'
import { Pager } from '../../../ui/pager.tsx'
import { useReviewCall } from './use-review-call.ts'

const PAGE_SIZE = 40
const CONFLICT_REASONS = { protected: 'dado essencial', corrected: 'corrigido à mão' }
const DECISION_LABELS = { accept: 'Usar a planilha', keep: 'Manter o gravado' }

type Decision = keyof Decisions

/** The server lets a listed key beat the other side's `all`, so a side that is `all` needs no entry. */
function withDecision(decisions: Decisions, key: number, decision: Decision): Decisions {
  const side = (name: Decision) => {
    const keys = decisions[name]
    return keys === 'all'
      ? keys
      : [...keys.filter((other) => other !== key), ...(name === decision ? [key] : [])]
  }
  return { accept: side('accept'), keep: side('keep') }
}

function ValueCell({ text }: { text: string }) {
  return (
    <Table.Td c={text ? undefined : 'dimmed'} style={{ overflowWrap: 'anywhere' }}>
      {text || '(em branco)'}
    </Table.Td>
  )
}

/** Stored values beside the file's, for the rows that will be updated or that wait for a decision. */
export function ChangesPanel({ flow, state, file, list }: StepProps & { list: 'updated' | 'conflicts' }) {
  const [page, setPage] = useState(1)
  const args = { fileId: file.id, list, page, pageSize: PAGE_SIZE }
  const busy = state.work !== null
  const rows = useReviewCall(['imports.rows', state.revision, args], () => call('imports.rows', args), !busy)
  const decides = list === 'conflicts'

  function decisionButton({ key, decision: taken }: RowReport, decision: Decision) {
    return (
      <Button
        size="compact-xs"
        variant={taken === decision ? 'filled' : 'default'}
        aria-pressed={taken === decision}
        onClick={() => flow.decide(withDecision(state.decisions, key, decision))}
      >
        {DECISION_LABELS[decision]}
      </Button>
    )
  }

  function rowsOf(report: RowReport) {
    const { key, sheet, line, entity, record, changes } = report
    return changes.map(({ field, label, before, after, conflict }, index) => (
      <Table.Tr key={`${key}:${field}`} style={{ verticalAlign: 'top' }}>
        {index === 0 && (
          <Table.Td rowSpan={changes.length}>
            <Text size="sm" fw={500} style={{ overflowWrap: 'anywhere' }}>
              {record}
            </Text>
            <Text size="xs" c="dimmed">
              {ENTITIES[entity].label} · {sheet}, linha {line}
            </Text>
          </Table.Td>
        )}
        <Table.Td>
          {label}{' '}
          {decides && conflict && (
            <Badge size="sm" color="orange">
              {CONFLICT_REASONS[conflict]}
            </Badge>
          )}
        </Table.Td>
        <ValueCell text={before} />
        <ValueCell text={after} />
        {decides && index === 0 && (
          <Table.Td rowSpan={changes.length}>
            <Group gap={4}>
              {decisionButton(report, 'accept')}
              {decisionButton(report, 'keep')}
            </Group>
          </Table.Td>
        )}
      </Table.Tr>
    ))
  }

  return (
    <Stack h="100%" gap="xs">
      {decides && (
        <Group gap="xs" wrap="nowrap">
          <Text size="sm" flex={1}>
            Estas linhas mudariam uma espécie, uma data de captura, um resultado ou um valor corrigido à mão.
          </Text>
          <Button size="xs" variant="default" onClick={() => flow.decide({ accept: 'all', keep: [] })}>
            Usar a planilha em todos
          </Button>
          <Button size="xs" variant="default" onClick={() => flow.decide({ accept: [], keep: 'all' })}>
            Manter o gravado em todos
          </Button>
        </Group>
      )}
      <Loaded query={rows}>
        {({ results, count }) => (
          <>
            <Box role="region" aria-label="Antes e depois" tabIndex={0} className={classes.pane} flex={1}>
              <Table stickyHeader layout="fixed">
                <Table.Thead>
                  <Table.Tr>
                    <Table.Th w={290}>Registro</Table.Th>
                    <Table.Th>Campo</Table.Th>
                    <Table.Th>Antes (gravado)</Table.Th>
                    <Table.Th>Depois (planilha)</Table.Th>
                    {decides && <Table.Th w={250}>Decisão</Table.Th>}
                  </Table.Tr>
                </Table.Thead>
                <Table.Tbody>{results.map(rowsOf)}</Table.Tbody>
              </Table>
            </Box>
            <Pager page={page} total={Math.ceil(count / PAGE_SIZE)} onChange={setPage} />
          </>
        )}
      </Loaded>
    </Stack>
  )
}
