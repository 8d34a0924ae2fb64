import { Group, NumberInput, Select } from '@mantine/core'
import type { Offset } from '../../../electron/domain/labels/layout.ts'
import { printerProblem } from '../../../electron/domain/labels/printers.ts'
import { useCall } from '../../ui/use-call.ts'
import type { usePrinterSetup } from './use-printer-setup.ts'

const AXES = [
  ['x', 'Mover à direita (mm)'],
  ['y', 'Mover para baixo (mm)'],
] as const

interface Props {
  setup: ReturnType<typeof usePrinterSetup>
  errorOf(axis: keyof Offset): string | undefined
}

export function PrinterFields({ setup, errorOf }: Props) {
  const { printer } = setup
  const { data: installed, refetch } = useCall('labels.printers', undefined, { gcTime: 0 })
  const options = installed?.map(({ name, title }) => ({ value: name, label: title })) ?? []
  const unlisted = printer !== null && !options.some(({ value }) => value === printer)
  return (
    <>
      <Select
        label="Impressora"
        placeholder={installed?.length === 0 ? 'Nenhuma neste computador' : 'Escolha a impressora'}
        nothingFoundMessage={installed ? 'Nenhuma impressora instalada' : 'Procurando...'}
        allowDeselect={false}
        data={unlisted ? [...options, { value: printer, label: printer, disabled: true }] : options}
        value={printer}
        error={installed && unlisted && printerProblem(installed, printer)}
        onChange={setup.choosePrinter}
        onDropdownOpen={() => void refetch()}
      />
      <Group grow align="flex-start" gap="xs">
        {AXES.map(([axis, label]) => (
          <NumberInput
            key={axis}
            label={label}
            decimalSeparator=","
            decimalScale={1}
            step={0.5}
            hideControls
            value={setup.typedOffset[axis]}
            error={errorOf(axis)}
            onChange={(value) => setup.typeOffset(axis, value)}
          />
        ))}
      </Group>
    </>
  )
}
