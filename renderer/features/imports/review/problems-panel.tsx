import { Alert, Badge, Box, Button, Group, Stack, Text, UnstyledButton } from '@mantine/core'
import { IconHelpCircle } from '@tabler/icons-react'
import { useState } from 'react'
import { columnLetter } from '../../../../electron/domain/imports/cell-place.ts'
import {
  answerQuestion,
  type CheckReport,
  type ProblemGroup,
  type Severity,
} from '../../../../electron/domain/imports/review.ts'
import { OWN_HOST_ID } from '../../../../electron/domain/imports/missing.ts'
import { formatCount } from '../../../../electron/domain/counts.ts'
import type { StepProps } from '../import-flow.ts'
import classes from '../imports.module.css'
import { GroupView } from './group-view.tsx'

const SEVERITIES: Record<Severity, { title: string; color: string }> = {
  error: { title: 'Erros', color: 'red' },
  skipped: { title: 'Linhas ignoradas', color: 'gray' },
  warning: { title: 'Avisos', color: 'yellow' },
}

/** A group's id changes with each check; its cause does not. */
function causeOf({ sheet, severity, entity, code, field, column, title }: ProblemGroup): string {
  return JSON.stringify([sheet, severity, entity, code, field, column, title])
}

export function ProblemsPanel({
  groups,
  report,
  ...props
}: StepProps & { report: CheckReport; groups: ProblemGroup[] }) {
  const { flow, state } = props
  const { mapping } = state
  const [cause, setCause] = useState<string | null>(null)
  const sections = Object.entries(SEVERITIES)
    .map(([severity, look]) => ({ ...look, members: groups.filter((group) => group.severity === severity) }))
    .filter(({ members }) => members.length > 0)
  const selected = groups.find((group) => causeOf(group) === cause) ?? sections[0]?.members[0]
  if (!selected || !mapping) return null

  const question = report.questions.find(
    (each) =>
      each.kind !== 'fixed' &&
      each.sheet === selected.sheet &&
      (each.kind === 'numberRows' ? selected.field === OWN_HOST_ID : each.column === selected.column),
  )

  return (
    <Box className={classes.split} h="100%">
      <Box role="group" aria-label="Problemas por causa" className={classes.pane} w={300} flex="none">
        {sections.map(({ title, color, members }) => (
          <div key={title}>
            <Text size="xs" fw={600} c="dimmed" px={10} py={4} bg="var(--app-canvas)">
              {title}
            </Text>
            {members.map((group) => (
              <UnstyledButton
                key={causeOf(group)}
                className={classes.group}
                aria-pressed={group === selected}
                onClick={() => setCause(causeOf(group))}
              >
                <Group justify="space-between" gap="xs" wrap="nowrap" align="flex-start">
                  <Box miw={0}>
                    <Text size="sm" fw={500} lh={1.3}>
                      {group.title}
                    </Text>
                    <Text size="xs" c="dimmed" truncate>
                      {group.sheet}
                      {group.column !== null && `, coluna ${columnLetter(group.column)}`}
                    </Text>
                  </Box>
                  <Badge color={color} flex="none">
                    {formatCount(group.count)}
                  </Badge>
                </Group>
              </UnstyledButton>
            ))}
          </div>
        ))}
      </Box>
      <Stack flex={1} miw={0} gap="xs">
        {question && question.kind !== 'fixed' && (
          <Alert color="blue" p="xs" flex="none" icon={<IconHelpCircle size={18} />}>
            <Group gap="xs">
              <Text size="sm">{question.text}</Text>
              {question.options.map(({ value, label }) => (
                <Button
                  key={value}
                  size="xs"
                  onClick={() => void flow.review({ mapping: answerQuestion(mapping, question, value) })}
                >
                  {label}
                </Button>
              ))}
            </Group>
          </Alert>
        )}
        <GroupView
          key={causeOf(selected)}
          {...props}
          group={selected}
          headers={report.sheets.find(({ name }) => name === selected.sheet)?.headers ?? []}
        />
      </Stack>
    </Box>
  )
}
