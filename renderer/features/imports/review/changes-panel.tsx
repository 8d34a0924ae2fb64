import { Badge, Box, Button, Group, Stack, Table, Text } from '@mantine/core'
import { useState } from 'react'
import { ENTITIES } from '../../../../electron/domain/catalogue/entities.ts'
import type { Decisions } from '../../../../electron/domain/imports/jobs.ts'
import {
  CONFLICTS,
  type Decision,
  isQuestion,
  type RowReport,
} from '../../../../electron/domain/imports/outcomes.ts'
import { decisionLabels } from '../../../../electron/domain/imports/wording.ts'
import { call } from '../../../ui/call.ts'
import { Loaded } from '../../../ui/states.tsx'
import type { StepProps } from '../import-flow.ts'
import classes from '../imports.module.css'
import { Pager } from '../../../ui/pager.tsx'
import { useReviewCall } from './use-review-call.ts'

const PAGE_SIZE = 40
const OPPOSITE = { accept: 'keep', keep: 'accept', same: 'new', new: 'same' } as const

/** What the two kinds of held rows mean, and the buttons that settle all of a kind. */
const HELD = [
  {
    questions: false,
    text: 'Há linhas que mudariam um dado essencial ou desfariam uma correção, exclusão ou alteração mais recente.',
    buttons: [
      ['accept', 'Usar a planilha em todos'],
      ['keep', 'Manter o gravado em todos'],
    ],
  },
  {
    questions: true,
    text: 'Há linhas parecidas com um registro que a planilha não traz. São ele, corrigido, ou um registro novo?',
    buttons: [
      ['same', 'Todos são os mesmos'],
      ['new', 'Todos são novos'],
    ],
  },
] as const

/** The server lets a listed key beat the other side's `all`, so a side that is `all` needs no entry. */
function withDecision(decisions: Decisions, key: number, decision: Decision): Decisions {
  const side = (name: Decision) => {
    const keys = decisions[name]
    return keys === 'all'
      ? keys
      : [...keys.filter((other) => other !== key), ...(name === decision ? [key] : [])]
  }
  return { ...decisions, [decision]: side(decision), [OPPOSITE[decision]]: side(OPPOSITE[decision]) }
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

  function decisionButton({ key, entity, decision: taken }: RowReport, decision: Decision) {
    return (
      <Button
        size="compact-xs"
        variant={taken === decision ? 'filled' : 'default'}
        aria-pressed={taken === decision}
        onClick={() => flow.decide(withDecision(state.decisions, key, decision))}
      >
        {decisionLabels(entity)[decision]}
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
          {decides && conflict && (conflict !== 'similar' || index === 0) && (
            <Badge size="sm" color="orange">
              {CONFLICTS[conflict]}
            </Badge>
          )}
        </Table.Td>
        <ValueCell text={before} />
        <ValueCell text={after} />
        {decides && index === 0 && (
          <Table.Td rowSpan={changes.length}>
            <Group gap={4}>
              {decisionButton(report, isQuestion(report) ? 'same' : 'accept')}
              {decisionButton(report, isQuestion(report) ? 'new' : 'keep')}
            </Group>
          </Table.Td>
        )}
      </Table.Tr>
    ))
  }

  return (
    <Stack h="100%" gap="xs">
      {HELD.filter(
        ({ questions }) => decides && rows.data?.results.some((row) => isQuestion(row) === questions),
      ).map(({ text, buttons }) => (
        <Group key={text} gap="xs" wrap="nowrap">
          <Text size="sm" flex={1}>
            {text}
          </Text>
          {buttons.map(([decision, label]) => (
            <Button
              key={decision}
              size="xs"
              variant="default"
              onClick={() => flow.decide({ ...state.decisions, [decision]: 'all', [OPPOSITE[decision]]: [] })}
            >
              {label}
            </Button>
          ))}
        </Group>
      ))}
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
