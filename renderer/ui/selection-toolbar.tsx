import { CloseButton, Group, Paper, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { counted, formatCount } from './format.ts'

interface Props {
  count: number
  /** How many of them are not among the rows on screen. */
  elsewhere: number
  onClear(): void
  children: ReactNode
}

/** Floats over a list, with what can be done to its chosen rows. */
export function SelectionToolbar({ count, elsewhere, onClear, children }: Props) {
  return (
    <Paper
      role="toolbar"
      aria-label="Ações para a seleção"
      withBorder
      shadow="md"
      px="sm"
      py={6}
      pos="sticky"
      bottom={46}
      mx="auto"
      style={{ zIndex: 5 }}
    >
      <Group gap="xs">
        <Text size="sm" fw={600} mr="xs">
          {counted(count, 'selecionado')}
          {elsewhere > 0 && ` (${formatCount(elsewhere)} fora desta página)`}
        </Text>
        {children}
        <CloseButton aria-label="Limpar seleção" title="Limpar seleção" onClick={onClear} />
      </Group>
    </Paper>
  )
}
