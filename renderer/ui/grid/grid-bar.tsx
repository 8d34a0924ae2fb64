import { ActionIcon, Button, Group, Text, Tooltip } from '@mantine/core'
import {
  IconArrowBackUp,
  IconArrowBarToDown,
  IconArrowForwardUp,
  IconListNumbers,
  IconRowRemove,
} from '@tabler/icons-react'
import { useMemo } from 'react'
import { formatCount } from '../../../electron/domain/counts.ts'
import { type CheckRow, type GridColumn, nextProblem, tallyProblems } from './model.ts'
import type { GridControl } from './use-grid-control.ts'
import type { Sheet } from './use-sheet.ts'

interface GridBarProps {
  sheet: Sheet
  columns: readonly GridColumn[]
  check: CheckRow
  control: GridControl
}

/** Under the grid: its commands, what is wrong with the cell in hand, and the way to the next problem. */
export function GridBar({ sheet, columns, check, control }: GridBarProps) {
  const { rows } = sheet
  const { active, commands } = control
  const tally = useMemo(() => tallyProblems(rows, check), [rows, check])
  const row = active && rows[active.row]
  const problems = active && row ? check(row, active.row).problems : {}
  const problem = problems[columns[active?.column ?? 0]?.key ?? ''] ?? Object.values(problems)[0]

  const buttons = [
    ['Desfazer', 'Ctrl+Z', IconArrowBackUp, commands.undo, sheet.canUndo],
    ['Refazer', 'Ctrl+Y', IconArrowForwardUp, commands.redo, sheet.canRedo],
    ['Preencher para baixo', 'Ctrl+D', IconArrowBarToDown, commands.fillDown, !!active],
    ['Preencher série', 'Ctrl+Shift+D', IconListNumbers, commands.fillSeries, !!active],
    ...(sheet.growth
      ? ([['Remover linhas', 'Ctrl+Delete', IconRowRemove, commands.removeRows, !!active]] as const)
      : []),
  ] as const
  const counts = [
    ['error', tally.errors, 'erro', 'red'],
    ['warning', tally.warnings, 'aviso', 'yellow'],
  ] as const

  return (
    <Group gap={4} wrap="nowrap" mih={40}>
      {buttons.map(([label, keys, Icon, run, enabled]) => (
        <Tooltip key={label} label={`${label} (${keys})`}>
          <ActionIcon
            variant="default"
            aria-label={label}
            disabled={!enabled}
            onClick={() => {
              run()
              control.focus()
            }}
          >
            <Icon size={16} />
          </ActionIcon>
        </Tooltip>
      ))}
      <Text role="status" size="sm" lh={1.25} lineClamp={2} flex={1} px="xs" title={problem?.message}>
        {problem && `${problem.level === 'error' ? 'Erro' : 'Aviso'}: ${problem.message}`}
      </Text>
      {counts.map(
        ([level, count, word, color]) =>
          count > 0 && (
            <Button
              key={level}
              size="compact-sm"
              variant="light"
              color={color}
              title={`Ir para o próximo ${word}`}
              onClick={() => {
                const next = nextProblem(rows, columns, check, level, active)
                if (next) control.goTo(next)
              }}
            >
              {formatCount(count)} {count === 1 ? word : `${word}s`}
            </Button>
          ),
      )}
    </Group>
  )
}
