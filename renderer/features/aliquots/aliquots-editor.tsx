import { Button, Group, NumberInput, Table, Text } from '@mantine/core'
import { IconCopy } from '@tabler/icons-react'
import { useState } from 'react'
import { flushSync } from 'react-dom'
import type { Aliquot } from '../../../electron/domain/aliquots/schemas.ts'
import type { TypedForm } from '../../../electron/domain/deposit/drafts.ts'
import { ErrorState, LoadingState } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { FormFrame, Section } from '../../ui/form/form-frame.tsx'
import { HelpButton } from '../../ui/form/help.tsx'
import { focusField } from '../../ui/form/use-submit.ts'
import { useWorkstation } from '../../ui/form/workstation-store.ts'
import { LabelsButton } from '../labels/labels-button.tsx'
import { AliquotRow, COLUMNS } from './aliquot-row.tsx'
import { holdsTyping, keyOf, nextNumber, stateOf } from './rows.ts'
import { useAliquotRows } from './use-aliquot-rows.ts'

const MAX_COPIES = 96

interface AliquotsEditorProps {
  materialSampleId: string
  sampleDate?: string | null
  onSaved(): void
}

function AliquotsTable({
  materialSampleId,
  sampleDate,
  onSaved,
  stored,
}: AliquotsEditorProps & { stored: Aliquot[] }) {
  const table = useAliquotRows(materialSampleId, stored, sampleDate)
  const [copies, setCopies] = useState<string | number>(1)
  const { rows, submit } = table
  const pending = rows.filter((row) => stateOf(row) !== 'saved').length
  const last = useWorkstation((state) => state.last.aliquot)
  const untouched = rows.filter((row) => !row.base && !holdsTyping(row))

  function add(count: number, like?: TypedForm) {
    const first = flushSync(() => table.add(count, like))
    if (first && !like) focusField(submit.ref.current, `${keyOf(first)}.sample_size_value_volume`)
  }

  function rowLabel(path: string): string | undefined {
    const row = rows.find((other) => path.startsWith(`${keyOf(other)}.`))
    return row && `Alíquota ${table.nameOf(row)}`
  }

  return (
    <FormFrame
      entity="aliquot"
      label="Alíquotas"
      submit={submit}
      errors={table.errors}
      draft={table.draft}
      rowLabel={rowLabel}
      onSubmit={async () => (await table.saveAll()) && onSaved()}
      status={
        <>
          <Button variant="default" onClick={() => add(1)}>
            + Adicionar Alíquota
          </Button>
          <Group gap={6}>
            <Button variant="default" onClick={() => add(Number(copies) || 1, rows.at(-1)?.form)}>
              Repetir a última
            </Button>
            <NumberInput
              aria-label="Quantas vezes repetir"
              w={56}
              min={1}
              max={MAX_COPIES}
              clampBehavior="strict"
              allowDecimal={false}
              allowNegative={false}
              hideControls
              value={copies}
              onChange={setCopies}
            />
            <Text size="sm">{Number(copies) > 1 ? 'vezes' : 'vez'}</Text>
          </Group>
        </>
      }
      actions={
        <Button type="submit" loading={submit.saving}>
          {pending > 0 ? `Salvar (${pending})` : 'Salvar Tudo'}
        </Button>
      }
    >
      <Section
        title={`Alíquotas de ${materialSampleId}`}
        aside={
          <Group gap={4}>
            {last && untouched.length > 0 && (
              <Button
                size="compact-xs"
                variant="subtle"
                leftSection={<IconCopy size={14} />}
                onClick={() => untouched.forEach((row) => table.rowActions.set(row, last))}
              >
                Copiar da alíquota anterior
              </Button>
            )}
            {stored[0] && <LabelsButton size="compact-sm" source={{ ids: String(stored[0].amostra) }} />}
            <HelpButton topic="aliquots" />
            <HelpButton topic="arctos" />
          </Group>
        }
      >
        <Table.ScrollContainer minWidth={1240} type="native">
          <Table layout="fixed" horizontalSpacing={3} verticalSpacing={5} inert={submit.saving}>
            <Table.Thead>
              <Table.Tr>
                {COLUMNS.map(({ label, width }) => (
                  <Table.Th key={label} w={width} fz="xs">
                    {label}
                  </Table.Th>
                ))}
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {rows.map((row) => (
                <AliquotRow
                  key={keyOf(row)}
                  row={row}
                  number={table.nameOf(row)}
                  {...table.rowActions}
                  vocabularies={table.vocabularies}
                  errors={table.errors}
                  freeNumber={table.errors[`${keyOf(row)}.material_entity`] ? nextNumber(rows) : undefined}
                  sampleDate={sampleDate}
                />
              ))}
            </Table.Tbody>
          </Table>
        </Table.ScrollContainer>
      </Section>
    </FormFrame>
  )
}

export function AliquotsEditor(props: AliquotsEditorProps) {
  const query = useCall('aliquots.list', { materialSampleId: props.materialSampleId })
  if (query.data) return <AliquotsTable key={props.materialSampleId} {...props} stored={query.data} />
  return query.error ? (
    <ErrorState title="Erro ao carregar alíquotas" error={query.error} onRetry={query.refetch} />
  ) : (
    <LoadingState height={200} />
  )
}
