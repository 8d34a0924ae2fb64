import { Group, SegmentedControl, Text } from '@mantine/core'
import { useNavigate } from 'react-router-dom'
import type { PrevalenceUnit } from '../../../electron/domain/statistics/prevalence.ts'
import { useCapability } from '../../ui/app-state.ts'

/** Between the panel and the table. `other` is the address of the one that is not open. */
export function PanelTabs({ open, other }: { open: 'panel' | 'table'; other: string }) {
  const navigate = useNavigate()
  return (
    useCapability('prevalence') && (
      <SegmentedControl
        mr="xs"
        aria-label="O que ver"
        data={[
          { value: 'panel', label: 'Visão geral' },
          { value: 'table', label: 'Tabela de prevalência' },
        ]}
        value={open}
        onChange={() => void navigate(other)}
      />
    )
  )
}

export function UnitControl({
  unit,
  onChange,
}: {
  unit: PrevalenceUnit
  onChange(unit: PrevalenceUnit): void
}) {
  return (
    <Group gap={6}>
      <Text size="sm">Contar</Text>
      <SegmentedControl<PrevalenceUnit>
        aria-label="O que contar"
        data={[
          { value: 'animal', label: 'Animais' },
          { value: 'test', label: 'Testes' },
        ]}
        value={unit}
        onChange={onChange}
      />
    </Group>
  )
}
