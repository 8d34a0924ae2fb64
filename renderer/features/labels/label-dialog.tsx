import {
  Center,
  Checkbox,
  Group,
  Modal,
  NumberInput,
  SegmentedControl,
  SimpleGrid,
  Select,
  Stack,
  Text,
} from '@mantine/core'
import { keepPreviousData } from '@tanstack/react-query'
import { useState } from 'react'
import { z } from 'zod'
import { LABEL_PRESETS, type LabelLayout, labelLayoutSchema } from '../../../electron/domain/labels/layout.ts'
import {
  LABEL_LINES,
  type LabelLine,
  labelLinesSchema,
  USUAL_LINES,
} from '../../../electron/domain/labels/lines.ts'
import type { PrinterSetup } from '../../../electron/domain/labels/printers.ts'
import type { TubeQuery } from '../../../electron/domain/tubes/schemas.ts'
import type { TubeFilter } from '../../../electron/domain/tube-list/filter.ts'
import type { BatchLabels, BoxLabel, PoolLabels } from '../../../preload/channels/labels.ts'
import { call } from '../../ui/call.ts'
import { counted } from '../../ui/format.ts'
import { ErrorAlert, LoadingState } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { useDraft } from '../../ui/use-draft.ts'
import { PrintButtons } from './print-buttons.tsx'
import { PrinterFields } from './printer-fields.tsx'
import { usePrinterSetup } from './use-printer-setup.ts'

const CUSTOM = 'custom'
const SIZES = [
  ...Object.entries(LABEL_PRESETS).map(([value, { label }]) => ({ value, label })),
  { value: CUSTOM, label: 'Outro tamanho' },
]
const typedNumber = z.union([z.number(), z.string()])
const choiceSchema = z.object({
  preset: z.string(),
  width: typedNumber,
  height: typedNumber,
  paper: z.enum(['roll', 'a4']),
  lines: labelLinesSchema.default(USUAL_LINES),
})
const FIRST_CHOICE = { preset: 'cryotube', ...LABEL_PRESETS.cryotube, lines: USUAL_LINES }
const ANY_LAYOUT: LabelLayout = { ...LABEL_PRESETS.cryotube, skip: 0, copies: 1 }

type Choice = z.infer<typeof choiceSchema>

interface Props {
  /** The records whose tubes get labels, one aliquot, the chosen tubes, a box, pools, or animals yet to be caught. */
  source: Omit<TubeQuery, 'which'> | { chosen: TubeFilter } | BoxLabel | BatchLabels | PoolLabels
  onClose(): void
}

function LabelForm({
  source,
  initial,
  setups,
  remember,
  onClose,
}: Props & { initial: Choice; setups: PrinterSetup[]; remember(choice: Choice): void }) {
  const [choice, setChoice] = useState(initial)
  const [which, setWhich] = useState<'aliquots' | 'samples'>('aliquots')
  const [skip, setSkip] = useState<number | string>(0)
  const [copies, setCopies] = useState<number | string>(1)
  const [testing, setTesting] = useState(false)
  const setup = usePrinterSetup(setups, choice.paper)
  const checked = labelLayoutSchema.safeParse({
    width: Number(choice.width),
    height: Number(choice.height),
    paper: choice.paper,
    skip: Number(skip),
    copies: Number(copies),
    offset: setup.offset,
    lines: choice.lines,
  })
  const ofTubes = !('address' in source || 'pools' in source || 'batch' in source)
  const ofRecords = ofTubes && !('chosen' in source)
  const request = {
    tubes: testing ? ('test' as const) : ofRecords ? { ...source, which } : source,
    layout: checked.data ?? ANY_LAYOUT,
  }
  const preview = useCall('labels.preview', request, {
    enabled: checked.success,
    placeholderData: keepPreviousData,
    gcTime: 0,
  })
  const errorOf = (name: keyof LabelLayout | 'x' | 'y') =>
    checked.error?.issues.find(({ path }) => path.at(-1) === name)?.message
  const shown = checked.success && !preview.isError ? preview.data : undefined
  const whole = { allowDecimal: false, allowNegative: false, hideControls: true }

  function choose(change: Partial<Choice>): void {
    setChoice({ ...choice, ...change })
    remember({ ...choice, ...change })
  }

  return (
    <Stack gap="sm">
      <Group align="flex-start" wrap="nowrap">
        <Stack gap="sm" w={340} flex="none">
          {ofRecords && !source.aliquot && (
            <SegmentedControl<'aliquots' | 'samples'>
              aria-label="O que etiquetar"
              value={which}
              onChange={setWhich}
              data={[
                { value: 'aliquots', label: 'Alíquotas' },
                { value: 'samples', label: 'Amostras' },
              ]}
            />
          )}
          <Select
            label="Tamanho"
            allowDeselect={false}
            data={SIZES}
            value={choice.preset}
            onChange={(preset) =>
              choose({
                ...Object.entries(LABEL_PRESETS).find(([name]) => name === preset)?.[1],
                preset: preset ?? CUSTOM,
              })
            }
          />
          {choice.preset === CUSTOM && (
            <>
              <Group grow align="flex-start" gap="xs">
                {(['width', 'height'] as const).map((name) => (
                  <NumberInput
                    key={name}
                    label={name === 'width' ? 'Largura (mm)' : 'Altura (mm)'}
                    decimalSeparator=","
                    decimalScale={1}
                    allowNegative={false}
                    hideControls
                    value={choice[name]}
                    error={errorOf(name)}
                    onChange={(value) => choose({ [name]: value })}
                  />
                ))}
              </Group>
              <SegmentedControl<Choice['paper']>
                aria-label="Papel"
                value={choice.paper}
                onChange={(paper) => choose({ paper })}
                data={[
                  { value: 'roll', label: 'Rolo' },
                  { value: 'a4', label: 'Folha A4' },
                ]}
              />
            </>
          )}
          <Group grow align="flex-start" gap="xs">
            <NumberInput
              label="Cópias de cada"
              {...whole}
              value={copies}
              error={errorOf('copies')}
              onChange={setCopies}
            />
            {choice.paper === 'a4' && (
              <NumberInput
                label="Pular as já usadas"
                {...whole}
                max={500}
                clampBehavior="strict"
                value={skip}
                onChange={setSkip}
              />
            )}
          </Group>
          <PrinterFields setup={setup} errorOf={errorOf} />
          <Checkbox
            label="Etiqueta de teste, com régua"
            checked={testing}
            onChange={(event) => setTesting(event.currentTarget.checked)}
          />
        </Stack>
        <Stack gap={6} flex={1}>
          <Center
            h={ofTubes ? 300 : 340}
            p="md"
            bg="var(--app-canvas)"
            bd="1px solid var(--app-border)"
            bdrs="sm"
          >
            {preview.isLoading && <LoadingState height={100} />}
            {checked.success && <ErrorAlert error={preview.error} />}
            {shown && shown.labels > 0 && (
              <img
                alt="Prévia da primeira página"
                src={`data:image/svg+xml,${encodeURIComponent(shown.image)}`}
                style={{ width: '100%', height: '100%', objectFit: 'contain' }}
              />
            )}
            {shown?.labels === 0 && (
              <Text size="sm" c="dimmed" ta="center">
                {ofRecords && which === 'aliquots'
                  ? 'Não há alíquotas aqui. Escolha "Amostras" para etiquetar as amostras.'
                  : 'Nenhum registro encontrado'}
              </Text>
            )}
          </Center>
          <Text role="status" size="sm" ta="center" mih={22}>
            {shown &&
              `${counted(shown.labels, 'etiqueta')}${testing ? ' de teste' : ''}${choice.paper === 'a4' ? ` em ${counted(shown.pages, 'folha')}` : ''}`}
          </Text>
          {ofTubes && (
            <Checkbox.Group
              label="Além do código, a etiqueta traz"
              value={choice.lines}
              onChange={(lines) => choose({ lines: labelLinesSchema.parse(lines) })}
            >
              <SimpleGrid cols={3} spacing="xs" verticalSpacing={6} my={4}>
                {(Object.keys(LABEL_LINES) as LabelLine[]).map((line) => (
                  <Checkbox key={line} size="xs" value={line} label={LABEL_LINES[line]} disabled={testing} />
                ))}
              </SimpleGrid>
            </Checkbox.Group>
          )}
          <Text size="xs" c="dimmed" ta="center">
            {testing
              ? 'Confira a medida com uma régua. A moldura deve ficar a 1 mm das bordas; números negativos a movem para a esquerda e para cima.'
              : 'Teste a leitura de uma etiqueta antes de imprimir o lote. Um PDF deve ser impresso em tamanho real (100%).'}
          </Text>
        </Stack>
      </Group>
      <PrintButtons
        disabled={!shown?.labels}
        print={(output, options) =>
          call('labels.print', { ...request, output, printer: setup.printer }, options)
        }
        onClose={onClose}
      />
    </Stack>
  )
}

export default function LabelDialog(props: Props) {
  const last = useDraft('labels.size', choiceSchema)
  const setups = useCall('labels.setups', undefined, { gcTime: 0 })
  return (
    <Modal opened size={860} title="Etiquetas" onClose={props.onClose}>
      {last.ready && !setups.isPending ? (
        <LabelForm
          {...props}
          initial={last.initial ?? FIRST_CHOICE}
          setups={setups.data ?? []}
          remember={last.save}
        />
      ) : (
        <LoadingState />
      )}
    </Modal>
  )
}
